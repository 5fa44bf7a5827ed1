import type { Session } from '../../engine/session.ts';
import { chatDesk } from './desk.ts';
import { playerChats } from './hub.ts';
import { isWaiting, type UnansweredChat, unansweredAmong } from './waiting.ts';

async function allOpen(session: Session): Promise<UnansweredChat[]> {
  const desk = chatDesk(session);
  return desk.running ? desk.readUnanswered() : unansweredAmong(session, await playerChats(session));
}

/**
 * The longest wait first. It throws if the chats cannot be read. The console's are those that it has loaded, and
 * `chatDesk(session).unanswered` says when they change.
 */
export const waitingChats = async (session: Session): Promise<UnansweredChat[]> =>
  (await allOpen(session)).filter(isWaiting);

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
