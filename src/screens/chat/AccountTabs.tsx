import { type Address, isPrivate } from '../../hub/chat.ts';
import { type ChatState, unreadOf } from '../../operations/chat/desk.ts';
import { isWaiting, type UnansweredChat } from '../../operations/chat/waiting.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Piece } from '../../ui/Line.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { staleBecause, unreadableMark } from '../kit/LoadNotice.tsx';

/** A customer-service account's `type`, or the groups. */
export type Tab = number | 'groups';

interface TabEntry {
  tab: Tab;
  label: Phrase;
  unread: number;
  waiting: number;
}

export const chatTitle = t('客服聊天', 'Chat');

export const tabOf = (address: Address): Tab => (isPrivate(address) ? address.account : 'groups');

export const badge = (count: number): string => (count > 0 ? `(${count})` : '');

/** An account that is off still gets a tab while players write to it. */
export function tabsOf({ accounts, chats }: ChatState, unanswered: readonly UnansweredChat[]): TabEntry[] {
  if (!accounts) return [];
  const labels = new Map<Tab, Phrase>(accounts.map(({ type, name }) => [type, name]));
  for (const { address } of chats)
    if (isPrivate(address) && !labels.has(address.account)) labels.set(address.account, `#${address.account}`);
  labels.set('groups', t('群聊', 'Groups'));
  return [...labels].map(([tab, label]) => ({
    tab,
    label,
    unread: unreadOf(chats.filter(({ address }) => tabOf(address) === tab)),
    waiting: unanswered.filter((chat) => chat.account === tab && isWaiting(chat)).length,
  }));
}

function trouble({ accounts, connected, error, unreadable }: ChatState): Piece {
  if (!accounts) return undefined;
  if (!connected) return { text: t(' [离线，重连中]', ' [offline, reconnecting]'), tone: 'bad' };
  if (!error) return unreadableMark(unreadable);
  return staleBecause(error);
}

export function AccountTabs({
  tabs,
  current,
  state,
}: {
  tabs: TabEntry[];
  current: Tab | undefined;
  state: ChatState;
}) {
  return (
    <Tabs
      title={{ text: joined([' ', chatTitle, ' '], ''), tone: 'strong' }}
      tabs={tabs.map(({ label, unread, waiting }) => ({
        text: joined([label, badge(unread), waiting > 0 && t(` ${waiting}人在等`, ` ${waiting} waiting`)], ''),
        tone: waiting > 0 ? 'warn' : undefined,
      }))}
      index={tabs.findIndex(({ tab }) => tab === current)}
      notice={trouble(state)}
    />
  );
}
