import { inPool } from '../../domain/pool.ts';
import type { Session } from '../../engine/session.ts';
import { isPrivate, type Summary, staffId } from '../../hub/chat.ts';
import { chatHub } from './hub.ts';

/**
 * Players who wait for a reply, the longest first: the last word is theirs, and it is unread or came after `since`.
 * A script's reply leaves a chat unread, so the count alone does not tell.
 */
export async function unansweredChats(session: Session, since: Date) {
  const hub = chatHub(session);
  const chats = (await Promise.all((await hub.accounts()).map(({ type }) => hub.players(type)))).flat();
  const waiting: Summary[] = [];
  const likely = chats.filter(({ count, time }) => count > 0 || !time || time >= since);
  await inPool(likely, 8, async (chat) => {
    const last = (await hub.history(chat.address, 1)).at(-1);
    if (last ? last.speakId !== staffId : chat.count > 0) waiting.push(chat);
  });
  return waiting
    .sort((a, b) => Number(a.time) - Number(b.time))
    .flatMap(({ address, name, time, count: unread, content }) =>
      isPrivate(address) ? [{ ...address, name, time, unread, content }] : [],
    );
}
