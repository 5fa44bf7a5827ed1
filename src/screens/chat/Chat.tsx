import { Box } from 'ink';
import { useContext, useEffect, useMemo, useState } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { field } from '../../engine/declare/fields.ts';
import type { Address } from '../../hub/chat.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { KeyScope, useHoldKeys, useKeys } from '../../ui/keys.tsx';
import { Paragraph } from '../../ui/Line.tsx';
import { clamp } from '../../ui/movement.ts';
import { Area } from '../../ui/Panel.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import type { RouteProps } from '../kit/route.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { reloadKey, VisibleContext } from '../kit/use-load.ts';
import { AccountTabs, type Tab, tabOf, tabsOf } from './AccountTabs.tsx';
import { ChatList } from './ChatList.tsx';
import { OpenChat } from './OpenChat.tsx';

const searchForm = { title: t('查找玩家', 'Find a player'), fields: { user: field.id(t('玩家ID', 'Player ID')) } };

/** The chat console: accounts along the top, their chats at the left, and the open one beside them. */
export function Chat({ uid }: RouteProps) {
  const desk = chatDesk(useSession());
  const state = useStore(desk.state);
  const visible = useContext(VisibleContext);
  const { keyboard } = useTerminal();
  const toasts = useToasts();
  const openForm = useFormDialog();
  const { width, height } = useRoom();
  const [chosenTab, setTab] = useState<Tab>();
  const [writing, setWriting] = useState(false);
  const { open } = state;
  const tabs = tabsOf(state);
  const tab = chosenTab ?? (open ? tabOf(open.chat.address) : tabs[0]?.tab);
  const chats = useMemo(() => state.chats.filter(({ address }) => tabOf(address) === tab), [state.chats, tab]);

  const show = (address: Address) => {
    desk.open(address);
    setTab(tabOf(address));
    setWriting(true);
  };
  const find = (user: Id, account?: number) => keyboard.holdWhile(desk.find(user, account)).then(show);

  useEffect(() => (visible ? desk.watch() : undefined), [desk, visible]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, for the player that the view was opened for
  useEffect(() => {
    if (uid) find(uid).catch((error) => toasts.show(explain(error), 'bad'));
  }, [uid]);
  useHoldKeys(!state.accounts && !state.error);

  const nextUnread = () => {
    const address = desk.nextUnread();
    if (address) show(address);
    else toasts.show(t('没有未读消息', 'Nothing is unread'), 'accent');
  };
  const search = () =>
    openForm({
      form: searchForm,
      submitLabel: t('查找', 'Find'),
      onSubmit: ({ user }) => find(user, typeof tab === 'number' ? tab : undefined),
    });
  const step = (by: number) => () =>
    setTab(tabs.at((tabs.findIndex((entry) => entry.tab === tab) + by) % tabs.length)?.tab);
  const isWriting = writing && open !== undefined;
  const unreadLabel = t('下个未读', 'Unread');
  useKeys(
    isWriting
      ? [{ keys: ['escape', 'tab', 'shift+tab'], label: t('列表', 'List'), hint: true, run: () => setWriting(false) }]
      : [
          { keys: ['n'], label: unreadLabel, hint: true, run: nextUnread },
          { keys: ['/'], label: t('查找', 'Find'), hint: true, run: search },
          { keys: ['right', 'l'], label: t('换客服', 'Account'), hint: true, run: step(1) },
          { keys: ['left', 'h'], run: step(-1) },
          open && { keys: ['tab'], label: t('输入', 'Write'), run: () => setWriting(true) },
          reloadKey(desk.reload),
        ],
  );

  const listWidth = clamp(Math.floor(width / 3), 24, 44);
  return (
    <>
      <AccountTabs tabs={tabs} current={tab} state={state} />
      <Box>
        <Area width={listWidth} height={height - 1}>
          <KeyScope active={!isWriting}>
            <ChatList key={tab} chats={chats} state={state} onOpen={show} />
          </KeyScope>
        </Area>
        <Area width={width - listWidth} height={height - 1}>
          {open ? (
            <OpenChat key={open.chat.key} {...open} writing={isWriting} />
          ) : (
            <Paragraph text={t(' 选择一个会话，按 Enter 打开', ' Choose a chat and press Enter')} tone="muted" />
          )}
        </Area>
      </Box>
    </>
  );
}
