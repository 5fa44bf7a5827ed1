// Ending a chat's wait without an answer: for good, or for a while.
import { parseDuration } from '../../domain/duration.ts';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { parseMoment } from '../../domain/ranges.ts';
import { briefTime, dayMs, isoTime } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { defineAction } from '../../engine/declare/action.ts';
import type { Field } from '../../engine/declare/fields.ts';
import type { Session } from '../../engine/session.ts';
import { type Change, refused, skipped, type Verdict } from '../../engine/write/plan.ts';
import { chatKey, isPrivate, type PrivateAddress } from '../../hub/chat.ts';
import { t } from '../../text/phrase.ts';
import { noSuchPlayer } from '../players/lookup.ts';
import { chatHub, playerChats } from './hub.ts';
import { markChat, unansweredAmong } from './waiting.ts';

/** A waiting chat is one. Without `lastId` nothing in it is unanswered. */
type Target = PrivateAddress & { name: string; lastId?: Id; decided?: Verdict };

export const notWaiting = t('这个会话没有在等回复', 'This chat is not waiting');

/** Those that are unanswered or unread, with one account or with each. If none is, one row says why. */
export async function chatsOfPlayer(session: Session, userId: Id, account?: number): Promise<Target[]> {
  const player = await chatHub(session).findPlayer(userId);
  const all = player ? await playerChats(session, account) : [];
  const own = all.filter(({ address }) => isPrivate(address) && address.userId === userId);
  const open = await unansweredAmong(session, own);
  const found = own.flatMap(
    ({ address, name, count }): Target | never[] =>
      open.find((chat) => chatKey(chat) === chatKey(address)) ??
      (count > 0 ? { ...(address as PrivateAddress), name } : []),
  );
  const decided = player ? skipped(notWaiting) : refused(noSuchPlayer);
  return found.length > 0 ? found : [{ userId, account: account ?? 0, name: player?.name ?? '', decided }];
}

const changeOf = ({ userId, account, name, decided }: Target, send: Change['send']): Change => ({
  userId,
  nickname: name,
  label: decided ? '' : t(`客服 ${account} 的会话`, `chat with account ${account}`),
  decided,
  send,
});

export const markChatDone = defineAction<Target>({
  label: t('办结', 'Done'),
  key: 'D',
  unasked: true,
  on: 'marked',
  plan: (session, chats) => ({
    action: 'chat.done',
    title: t('会话办结', 'Mark the chat done'),
    local: true,
    messages: { done: t('已办结', 'Marked done') },
    changes: chats.map((chat) =>
      changeOf(chat, async () => {
        await chatHub(session).markRead(chat);
        return markChat(session, chat, (mark) => ({
          doneThrough: chat.lastId ?? mark?.doneThrough,
          snooze: undefined,
          isTaken: false,
          isOpen: false,
        }));
      }),
    ),
  }),
});

const longestSnoozeDays = 30;

function parseUntil(typed: string, now: Date): Date {
  const text = normalizeTyped(typed) || '1h';
  if (/^\d+(\.\d+)?\s*[^\d\s:.]+$/.test(text)) return new Date(+now + parseDuration(text) * 1000);
  const moment = parseMoment(text, now, 'start');
  // A night shift's 09:00 is tomorrow's.
  return moment <= now && /^\d\d?:\d\d$/.test(text) ? new Date(+moment + dayMs) : moment;
}

const until: Field<Date> = {
  label: t('到何时', 'Until'),
  kind: 'text',
  optional: true,
  hint: t('默认 1h；可写 30m、09:00、明天 14:00', '1h, unless you say 30m, 09:00 or tomorrow 14:00'),
  parse(text, now) {
    const moment = parseUntil(text, now);
    if (moment > now && +moment - +now <= longestSnoozeDays * dayMs) return moment;
    throw new InputError(
      t(`须在此后 ${longestSnoozeDays} 天之内：${text}`, `Must be within the next ${longestSnoozeDays} days: ${text}`),
    );
  },
};

export const snoozeFields = { until };

const snoozeTitle = t('稍后处理', 'Snooze the chat');

export const snoozeChat = defineAction<Target, { until: Date }>({
  label: t('稍后', 'Snooze'),
  key: 'Z',
  unasked: true,
  on: 'marked',
  form: { title: snoozeTitle, fields: snoozeFields },
  about: ({ userId, name }) => `${userId} ${name}`,
  plan(session, chats, { until: end }) {
    const when = briefTime(end, session.now());
    return {
      action: 'chat.snooze',
      title: snoozeTitle,
      local: true,
      messages: { done: t(`${when} 再提醒`, `Snoozed until ${when}`) },
      changes: chats.map(({ lastId: through, ...chat }) =>
        changeOf({ ...(!through && { decided: skipped(notWaiting) }), ...chat }, () =>
          markChat(session, chat, () =>
            through ? { snooze: { through, until: isoTime(end) }, isTaken: false, isOpen: true } : undefined,
          ),
        ),
      ),
    };
  },
});
