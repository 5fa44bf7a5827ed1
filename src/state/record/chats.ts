import type { Sql } from './database.ts';
import { type Signed, Table } from './table.ts';

/** What the team has made of a player's chat with one account. It is signed by whoever changed it last. */
export interface ChatMark extends Signed {
  userId: string;
  account: number;
  /** The last message that needs no answer. */
  doneThrough?: string | undefined;
  /** It ends at `until`, or with a message after `through`. */
  snooze?: { through: string; until: string } | undefined;
  /** Someone here has seen it waiting, so it is looked at however old it gets. */
  isOpen?: boolean;
  /** The signer has opened or answered it. */
  isTaken?: boolean;
  /** Counted so that each answer changes the mark, which tells other consoles where it went. */
  answers?: number;
}

const chatKey = ({ account, userId }: Pick<ChatMark, 'account' | 'userId'>): string => `${account}:${userId}`;

export const chatMarks = new Table<ChatMark>('chats', (mark) => ({ chat: chatKey(mark) }));

export const findChatMark = (record: Sql, chat: Pick<ChatMark, 'account' | 'userId'>): ChatMark | undefined =>
  chatMarks.where(record, 'chat = ?', chatKey(chat))[0];

/** Call it inside a transaction. */
export function saveChatMark(record: Sql, mark: ChatMark): void {
  chatMarks.remove(record, 'chat = ?', chatKey(mark));
  chatMarks.add(record, mark);
}
