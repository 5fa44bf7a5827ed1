import type { Session } from '../../engine/session.ts';
import { chatDesk } from './desk.ts';
import { playerChats } from './hub.ts';
import { type OpenChat, openChats } from './waiting.ts';

async function allOpen(session: Session): Promise<OpenChat[]> {
  const desk = chatDesk(session);
  return desk.running ? desk.openChats() : openChats(session, await playerChats(session));
}

/**
 * The longest wait first. It throws if the chats cannot be read. The console's are those that it has loaded, and
 * `chatDesk(session).unanswered` says when they change.
 */
export const waitingChats = async (session: Session): Promise<OpenChat[]> =>
  (await allOpen(session)).filter(({ snoozedUntil }) => !snoozedUntil);

/** For the next shift, which takes over the snoozed ones too. */
export const unansweredChats = async (session: Session) =>
  (await allOpen(session)).map(({ userId, account, name, since: time, unread, text: content }) => ({
    userId,
    account,
    name,
    time,
    unread,
    content,
  }));
