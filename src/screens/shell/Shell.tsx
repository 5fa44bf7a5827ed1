import { Box } from 'ink';
import { type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { arrive } from '../../operations/home/absence.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { linkWatch } from '../../operations/telegram/link-status.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useSay, useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { Frame } from '../../ui/Frame.tsx';
import { UnsavedContext } from '../../ui/form/unsaved.tsx';
import { KeyScope, useKeys } from '../../ui/keys.tsx';
import { Area, Shown } from '../../ui/Panel.tsx';
import { chatTitle } from '../chat/AccountTabs.tsx';
import { DraftOffer } from '../chat/DraftOffer.tsx';
import { nextKey, openInbox } from '../home/go-to-inbox.ts';
import { type Navigation, NavigationContext, useNavigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { VisibleContext } from '../kit/use-load.ts';
import { useRematching } from '../money/use-statement.tsx';
import { routeNamed } from '../routes.ts';
import { Alerts, ChatAlert } from './Alerts.tsx';
import { Help } from './Help.tsx';
import { Menu, menuWidth } from './Menu.tsx';
import { usePalette } from './palette.ts';
import { StatusBar } from './StatusBar.tsx';
import { useLeaving } from './use-leaving.tsx';

export interface StackedView {
  key: string;
  route?: string;
  content: ReactNode;
  /** It takes the place of one that is already on the stack. */
  replaces?: boolean;
}

let chatsOpened = 0;

function routeView(route: string, uid?: Id): StackedView {
  const { name, View } = routeNamed(route);
  // There is one chat console, and its state is the session's. Opened for a player, it starts afresh on their chat.
  if (name === 'Chat')
    return { key: name, route: name, content: <View key={chatsOpened++} uid={uid} />, replaces: uid !== undefined };
  return { key: `${name} ${uid ?? ''}`, route: name, content: <View uid={uid} /> };
}

function useBackStack(route: string, uid: Id | undefined): [readonly StackedView[], Navigation] {
  const [stack, setStack] = useState(() => [routeView(route, uid)]);
  const navigation = useMemo((): Navigation => {
    const raise = (view: StackedView) =>
      setStack((old) => [
        ...old.filter(({ key }) => key !== view.key),
        old.find(({ key }) => key === view.key && !view.replaces) ?? view,
      ]);
    return {
      open: (name, player) => raise(routeView(name, player)),
      push: (key, content) => raise({ key, content }),
      back: () => setStack((old) => (old.length > 1 ? old.slice(0, -1) : old)),
    };
  }, []);
  return [stack, navigation];
}

/** The chat has a list of its own at the left, so the menu gives way to it sooner. */
const narrowestWithMenu = (route: string | undefined) => (route === 'Chat' ? 120 : 80);

function Workspace({ stack, onSignOut }: { stack: readonly StackedView[]; onSignOut(): void }) {
  const terminal = useTerminal();
  const session = useSession();
  const dialogs = useDialogs();
  const navigation = useNavigation();
  const { width } = useRoom();
  const [pinned, setPinned] = useState<boolean>();
  const [menuFocused, setMenuFocused] = useState(false);
  const menuShown = pinned ?? width >= narrowestWithMenu(stack.at(-1)?.route);
  const sideWidth = menuWidth(useSay(), width);

  const inViews = useMemo(
    (): Navigation => ({
      ...navigation,
      push(name, content) {
        setMenuFocused(false);
        navigation.push(name, content);
      },
      open(route, uid) {
        setMenuFocused(false);
        navigation.open(route, uid);
      },
    }),
    [navigation],
  );
  const { quit, signOut } = useLeaving(onSignOut);
  const openPalette = usePalette(inViews, signOut);
  const back = () => (menuFocused ? setMenuFocused(false) : navigation.back());
  const isTop = stack.length === 1;
  useKeys(
    [
      {
        keys: [':'],
        label: t('命令', 'Go to'),
        hint: true,
        onPress: openPalette,
      },
      {
        keys: ['?'],
        label: t('帮助', 'Help'),
        hint: true,
        onPress: () => dialogs.open((close) => <Help bindings={terminal.keyboard.bindings()} onClose={close} />),
      },
      nextKey(() => openInbox(session, inViews)),
      { keys: ['C'], label: chatTitle, onPress: () => inViews.open('Chat') },
      { keys: ['tab', 'shift+tab'], label: t('菜单', 'Menu'), onPress: () => setMenuFocused(!menuFocused) },
      { keys: ['M'], label: t('收起或展开菜单', 'Hide or show the menu'), onPress: () => setPinned(!menuShown) },
      { keys: ['escape'], label: t('返回', 'Back'), onPress: back },
      {
        keys: ['q'],
        label: isTop ? t('退出', 'Quit') : t('返回', 'Back'),
        onPress: () => (isTop ? quit() : back()),
      },
    ],
    { priority: 'shell' },
  );

  const withMenu = menuShown || menuFocused;
  return (
    <Box>
      <Shown when={withMenu}>
        <Area width={sideWidth}>
          <KeyScope active={menuFocused}>
            <Menu current={stack.findLast(({ route }) => route)?.route} onOpen={inViews.open} onSignOut={signOut} />
          </KeyScope>
        </Area>
      </Shown>
      <Area width={withMenu ? width - sideWidth : width}>
        {stack.map((view) => {
          const visible = view === stack.at(-1);
          return (
            <Shown key={view.key} when={visible}>
              <VisibleContext value={visible}>
                <KeyScope active={visible && !menuFocused}>
                  <ErrorBoundary>{view.content}</ErrorBoundary>
                </KeyScope>
              </VisibleContext>
            </Shown>
          );
        })}
      </Area>
    </Box>
  );
}

export function Shell({ route, uid, onSignOut }: { route: string; uid: Id | undefined; onSignOut(): void }) {
  const session = useSession();
  const [stack, navigation] = useBackStack(route, uid);
  const [unsaved] = useState(() => new Map<string, number>());
  useRematching();
  useLayoutEffect(() => arrive(session), [session]);
  useEffect(() => {
    linkWatch(session);
    const stops = [pendingWatch(session).start(), chatDesk(session).start()];
    return () => {
      for (const stop of stops) stop();
      void session.manageHub.stop();
    };
  }, [session]);
  return (
    <NavigationContext value={navigation}>
      <UnsavedContext value={unsaved}>
        <Frame header={<StatusBar />}>
          <Alerts />
          <ChatAlert />
          <DraftOffer />
          <Workspace stack={stack} onSignOut={onSignOut} />
        </Frame>
      </UnsavedContext>
    </NavigationContext>
  );
}
