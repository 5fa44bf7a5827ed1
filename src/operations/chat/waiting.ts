// A chat waits from the player's first unanswered message. The server knows what was said, and the record the rest.

import { compareIds, type Id } from '../../domain/ids.ts';
import { inPool } from '../../domain/pool.ts';
import { dayMs } from '../../domain/time.ts';
import { recordOf, signedNow } from '../../engine/record/entries.ts';
import { perSession, type Session } from '../../engine/session.ts';
import {
  type Address,
  type ChatSummary,
  chatKey,
  isPrivate,
  type Message,
  type PrivateAddress,
  staffId,
} from '../../hub/chat.ts';
import { pageSize } from '../../state/chat/conversation.ts';
import { type ChatMark, chatMarks, findChatMark } from '../../state/record/tables.ts';
import { t } from '../../text/phrase.ts';
import { chatHub } from './hub.ts';

export const imageMark = t('[图片]', '[image]');

/** The server's list does not say what kind the last message was. */
export const previewOf = (content: string, width?: number) =>
  /^\S*\/\S+\.(png|gif|jpe?g)$/i.test(content.slice(0, 500)) ? imageMark : content.slice(0, width);

/** A chat whose last word is the player's, and which is not done. */
export interface UnansweredChat extends PrivateAddress {
  name: string;
  since: Date;
  /** The last message, and its id: done and snooze reach no further than what was shown. */
  text: string;
  lastId: Id;
  unread: number;
  handledBy?: string | undefined;
  snoozedUntil?: Date | undefined;
}

export const isWaiting = ({ snoozedUntil }: UnansweredChat): boolean => !snoozedUntil;

/** An older chat that was read, and that nobody here has touched, was dealt with elsewhere. */
const lookBackMs = 7 * dayMs;
const takenForMs = 15 * 60_000;
const mostPages = 5;

const ends = perSession(() => new Map<string, { readAt: string; messages: Promise<Message[]> } | null>());

/** It is then read afresh, whatever its age. */
export const forgetEnd = (session: Session, address: Address): void => void ends(session).set(chatKey(address), null);

/** What the player has written since the staff last did. */
async function readEnd(session: Session, address: Address): Promise<Message[]> {
  const end: Message[] = [];
  for await (const older of chatHub(session).pagesBack(address, pageSize, mostPages)) {
    const answer = older.findLastIndex(({ speakId }) => speakId === staffId);
    end.unshift(...older.slice(answer + 1));
    if (answer >= 0 || older.length < pageSize) break;
  }
  return end;
}

/** Read again only when the chat's last line has changed, or its mark: a colleague's answer leaves one. */
function endOf(session: Session, { address, time, content }: ChatSummary, mark: ChatMark | undefined) {
  const readAt = JSON.stringify([time, content, mark]);
  const kept = ends(session).get(chatKey(address));
  if (kept?.readAt === readAt) return kept.messages;
  const messages = readEnd(session, address);
  ends(session).set(chatKey(address), { readAt, messages });
  messages.catch(() => forgetEnd(session, address));
  return messages;
}

const handlerOf = (mark: ChatMark | undefined, now: Date) =>
  mark?.isTaken && +now - Date.parse(mark.time) < takenForMs ? mark.operator : undefined;

/** The longest wait first. It marks nothing read. `onDone` hears of those that are done and still show as unread. */
export async function unansweredAmong(
  session: Session,
  chats: readonly ChatSummary[],
  onDone?: (chat: ChatSummary) => void,
): Promise<UnansweredChat[]> {
  const [record, now] = [recordOf(session), session.now()];
  const open: UnansweredChat[] = [];
  await inPool(chats, 8, async (chat) => {
    const { address, name, time, count: unread } = chat;
    if (!isPrivate(address)) return;
    const mark = findChatMark(record, address);
    const isOld = time && +now - +time > lookBackMs;
    if (isOld && unread === 0 && !mark?.isOpen && !ends(session).has(chatKey(address))) return;
    const end = await endOf(session, chat, mark);
    const unanswered = end.filter(({ id }) => !mark?.doneThrough || compareIds(id, mark.doneThrough) > 0);
    const last = unanswered.at(-1);
    if (!last) return void (unread > 0 && end.length > 0 && onDone?.(chat));
    const until = mark?.snooze?.through === last.id ? new Date(mark.snooze.until) : undefined;
    open.push({
      ...address,
      name,
      unread,
      since: unanswered.find((message) => message.time)?.time ?? time ?? now,
      text: last.content,
      lastId: last.id,
      handledBy: handlerOf(mark, now),
      snoozedUntil: until && until > now ? until : undefined,
    });
  });
  return open.sort((a, b) => +a.since - +b.since || compareIds(a.lastId, b.lastId));
}

/** `change` may leave the mark as it is. Tells whether it did not. */
export function markChat(
  session: Session,
  { userId, account }: PrivateAddress,
  change: (mark: ChatMark | undefined) => Partial<ChatMark> | undefined,
): Promise<boolean> {
  const record = recordOf(session);
  return record.transact(() => {
    const mark = findChatMark(record, { userId, account });
    const changes = change(mark);
    if (changes) chatMarks.put(record, { ...mark, userId, account, ...signedNow(session), ...changes });
    return changes !== undefined;
  });
}

/** Opening a chat takes it unless a colleague has it; answering always does. Chatting goes on if this fails. */
export async function takeChat(session: Session, address: PrivateAddress, { hasAnswered = false } = {}) {
  const change = (mark: ChatMark | undefined): Partial<ChatMark> | undefined => {
    if (hasAnswered) return { isTaken: true, isOpen: false, snooze: undefined, answers: (mark?.answers ?? 0) + 1 };
    if (!handlerOf(mark, session.now())) return { isTaken: true, isOpen: true };
    return mark?.isOpen ? undefined : { ...mark, isOpen: true };
  };
  if (session.readOnly || !change(findChatMark(recordOf(session), address))) return false;
  return markChat(session, address, change).catch(() => false);
}
