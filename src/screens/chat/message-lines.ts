import { briefTime, dayOf, formatWait, shortTime } from '../../domain/time.ts';
import { imageLink } from '../../engine/images.ts';
import type { Session } from '../../engine/session.ts';
import { outcomeLabels } from '../../engine/write/plan.ts';
import { staffId } from '../../hub/chat.ts';
import type { Outgoing } from '../../operations/chat/outbox.ts';
import { contentTypes, maxMessageBytes } from '../../operations/chat/send.ts';
import { imageMark, type UnansweredChat } from '../../operations/chat/waiting.ts';
import type { ShownMessage } from '../../state/chat/conversation.ts';
import { joined, type Say, t } from '../../text/phrase.ts';
import { truncate } from '../../text/width.ts';
import { type Piece, wrapped } from '../../ui/Line.tsx';

/** Text is indented under its speaker, so that no message can pass for a heading of its own. */
const indented = (lines: Piece[][]) => lines.map((line): Piece[] => ['   ', ...line]);

/** As long as the longest that staff can send. Past it, one message would bury the rest of the chat. */
const longestShown = maxMessageBytes;

function textLines(content: string, say: Say, width: number): Piece[][] {
  const lines = wrapped({ text: content.slice(0, longestShown) }, say, width);
  const more = content.length - longestShown;
  const note = t(`… 另有 ${more} 个字符未显示`, `… ${more} more characters are not shown`);
  return more > 0 ? [...lines, [{ text: note, tone: 'warn' }]] : lines;
}

const staffLabel = t('客服', 'Staff');

export function entryLines(session: Session, entry: ShownMessage, say: Say, width: number): Piece[][] {
  const { speakId, name, content, time, unreadable } = entry;
  if (unreadable)
    return [[{ text: joined([t(' ! 无法读取的消息', ' ! An unreadable message'), unreadable.label]), tone: 'warn' }]];
  const isStaff = speakId === staffId;
  const stamp = time && shortTime(time).slice(dayOf(time) === dayOf(session.now()) ? 6 : 0);
  const heading: Piece[] = [
    {
      text: joined([isStaff ? ' «' : ' »', name || (isStaff ? staffLabel : speakId)]),
      tone: isStaff ? 'accent' : 'good',
    },
    stamp && { text: ` ${stamp}`, tone: 'muted' },
    entry.contentType === contentTypes.image && { text: t('  Ctrl-S 看图', '  Ctrl-S shows it'), tone: 'muted' },
  ];
  const body: Piece[][] =
    entry.contentType === contentTypes.image
      ? [[{ text: joined([imageMark, content]), tone: 'info', link: imageLink(session, content) }]]
      : textLines(content, say, width - 3);
  return [heading, ...indented(body)];
}

export function letterLines({ body, failure }: Outgoing, say: Say, width: number): Piece[][] {
  const text = typeof body === 'string' ? body : joined([imageMark, body.name]);
  const lines = indented(wrapped({ text, tone: 'muted' }, say, width - 3));
  if (!failure) return [[{ text: t(' « 发送中…', ' « Sending…'), tone: 'muted' }], ...lines];
  return [
    [{ text: joined([' !', outcomeLabels[failure.outcome], t('（Ctrl-Y 重发）', '(Ctrl-Y resends)')]), tone: 'bad' }],
    ...lines,
    ...indented(wrapped({ text: failure.message, tone: 'bad' }, say, width - 3).slice(0, 3)),
  ];
}

/** How long a chat has waited or until when it is snoozed, and which colleague has it. */
export function waitMarks(session: Session, chat: UnansweredChat | undefined): Piece[] {
  if (!chat) return [];
  const { since, snoozedUntil, handledBy } = chat;
  const now = session.now();
  const colleague = handledBy && handledBy !== session.profile.username;
  return [
    ' ',
    colleague && { text: `@${truncate(handledBy, 8)} `, tone: 'accent' },
    snoozedUntil
      ? { text: `→${briefTime(snoozedUntil, now)}`, tone: 'muted' }
      : { text: formatWait(+now - +since), tone: 'warn' },
  ];
}
