import { Box } from 'ink';
import { useContext, useEffect, useMemo, useState } from 'react';
import { explain, InputError } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { field } from '../../engine/declare/fields.ts';
import type { Address } from '../../hub/chat.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { looksLikeId, playersNamed } from '../../operations/players/lookup.ts';
import { t } from '../../text/phrase.ts';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { KeyScope, useHoldKeys, useKeys } from '../../ui/keys.tsx';
import { Paragraph } from '../../ui/Line.tsx';
import { clamp } from '../../ui/movement.ts';
import { Area } from '../../ui/Panel.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { inboxPlace } from '../home/go-to-inbox.ts';
import { useFormDialog } from '../kit/forms.tsx';
import type { RouteProps } from '../kit/route.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { reloadKey, VisibleContext } from '../kit/use-load.ts';
import { AccountTabs, type Tab, tabOf, tabsOf } from './AccountTabs.tsx';
import { ChatList } from './ChatList.tsx';
import { OpenChat } from './OpenChat.tsx';

const who = field.text(t('ID 或昵称', 'ID or nickname'), {
  required: t('请输入 ID 或昵称', 'Type an ID or a nickname'),
});
const searchForm = { title: t('查找玩家', 'Find a player'), fields: { who } };

/** The chat console: accounts along the top, their chats at the left, and the open one beside them. */
export function Chat({ uid }: RouteProps) {
  const session = useSession();
  const desk = chatDesk(session);
  const dialogs = useDialogs();
  const state = useStore(desk.state);
  const visible = useContext(VisibleContext);
  const { keyboard } = useTerminal();
  const toasts = useToasts();
  const openForm = useFormDialog();
  const { width, height } = useRoom();
  const [chosenTab, setTab] = useState<Tab>();
  const [writing, setWriting] = useState(false);
  const { open } = state;
  const tabs = tabsOf(state, useStore(desk.unanswered));
  const tab = chosenTab ?? (open ? tabOf(open.chat.address) : tabs[0]?.tab);
  const chats = useMemo(() => state.chats.filter(({ address }) => tabOf(address) === tab), [state.chats, tab]);

  const show = (address: Address) => {
    desk.open(address);
    setTab(tabOf(address));
    setWriting(true);
  };
  const find = (user: Id, account?: number) =>
    keyboard.holdWhile(desk.find(user, account)).then(({ address }) => show(address));
  const complain = (error: unknown) => toasts.show(explain(error), 'bad');

  useEffect(() => (visible ? desk.watch() : undefined), [desk, visible]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, for the player that the view was opened for
  useEffect(() => {
    const place = inboxPlace(session);
    if (uid) find(uid, place.account).catch(complain);
    place.account = undefined;
  }, [uid]);
  useHoldKeys(!state.accounts && !state.error);

  const goToNext = async () => {
    const address = await keyboard.holdWhile(desk.nextWaiting());
    if (address) show(address);
    else toasts.show(t('没有玩家在等回复', 'Nobody is waiting'), 'accent');
  };
  const next = { label: t('下一位', 'Next'), hint: true, onPress: () => goToNext().catch(complain) };
  const findTyped = async (typed: string) => {
    const account = typeof tab === 'number' ? tab : undefined;
    if (looksLikeId(typed)) return find(parseId(typed), account);
    const { rows } = await playersNamed(session, typed);
    if (rows.length === 0) throw new InputError(t(`没有昵称含“${typed}”的玩家`, `No nickname holds "${typed}"`));
    const choices = rows.map(({ id, name }) => ({ value: id, label: name, detail: id }));
    const user = rows.length > 1 ? await pick(dialogs, { title: searchForm.title, choices }) : rows[0]?.id;
    if (user) await find(user, account);
  };
  const search = () =>
    openForm({ form: searchForm, submitLabel: t('查找', 'Find'), onSubmit: (values) => findTyped(values.who) });
  const step = (by: number) => () =>
    setTab(tabs.at((tabs.findIndex((entry) => entry.tab === tab) + by) % tabs.length)?.tab);
  const isWriting = writing && open !== undefined;
  useKeys(
    isWriting
      ? [
          {
            keys: ['escape', 'tab', 'shift+tab'],
            label: t('列表', 'List'),
            hint: true,
            onPress: () => setWriting(false),
          },
        ]
      : [
          { keys: ['n'], ...next },
          { keys: ['/'], label: t('查找', 'Find'), hint: true, onPress: search },
          { keys: ['right', 'l'], label: t('换客服', 'Account'), hint: true, onPress: step(1) },
          { keys: ['left', 'h'], onPress: step(-1) },
          open && { keys: ['tab'], label: t('输入', 'Write'), onPress: () => setWriting(true) },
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
