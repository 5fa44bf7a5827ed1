// Marking a player's chats as dealt with.
import type { Id } from '../../domain/ids.ts';
import { findAmong } from '../../domain/unreadable.ts';
import type { Session } from '../../engine/session.ts';
import { type Change, decidedChange, type Plan, refused, skipped } from '../../engine/write/plan.ts';
import { keyOf, type PrivateAddress } from '../../hub/chat.ts';
import { t } from '../../text/phrase.ts';
import { noSuchPlayer } from '../players/lookup.ts';
import { chatHub } from './hub.ts';

async function unreadIn(session: Session, address: PrivateAddress): Promise<number> {
  const chats = chatHub(session).players(address.account);
  return (await findAmong(chats, (chat) => keyOf(chat.address) === keyOf(address)))?.count ?? 0;
}

async function markings(session: Session, userId: Id, only: number | undefined): Promise<Change[]> {
  const hub = chatHub(session);
  const player = await hub.findPlayer(userId);
  const nothing = { id: userId, label: player?.name ?? '' };
  if (!player) return [decidedChange(nothing, refused(noSuchPlayer))];
  const accounts = only === undefined ? (await hub.accounts()).map(({ type }) => type) : [only];
  const found = await Promise.all(
    accounts.map(async (account): Promise<Change[]> => {
      const address = { userId, account };
      const count = await unreadIn(session, address);
      const change: Change = {
        userId,
        nickname: player.name,
        label: t(`客服 ${account}：${count} 条未读`, `account ${account}: ${count} unread`),
        send: () => hub.markRead(address),
        look: async () => ((await unreadIn(session, address)) < count ? 'applied' : 'absent'),
      };
      return count > 0 ? [change] : [];
    }),
  );
  const changes = found.flat();
  return changes.length > 0 ? changes : [decidedChange(nothing, skipped(t('没有未读消息', 'Nothing is unread')))];
}

/** For the player's chat with one customer-service account, or with each. */
export const donePlan = async (session: Session, userId: Id, account?: number): Promise<Plan> => ({
  action: 'chat.done',
  title: t('标为已读', 'Mark as read'),
  minor: true,
  // No call is meant for this: the count is cleared as a side effect, if at all.
  alwaysLook: true,
  messages: { done: t('已标为已读', 'Marked as read') },
  changes: await markings(session, userId, account),
});
