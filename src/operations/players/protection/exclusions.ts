// Who has asked to be kept out. An exclusion stands, past its end too, until a person restores the player.
import { elapsedSince, stampAt } from '../../../domain/clock.ts';
import type { Id } from '../../../domain/ids.ts';
import { groupBy } from '../../../domain/pool.ts';
import { dayOf } from '../../../domain/time.ts';
import { recordOf, whoIs } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { byStoredTime } from '../../../state/record/table.ts';
import { type ExclusionLine, exclusionLines, type Membership } from '../../../state/record/tables.ts';
import { t } from '../../../text/phrase.ts';

export interface Exclusion {
  userId: Id;
  since: Date;
  until: Date;
  reason: string;
  operator: string;
  osUser: string;
  wasBanned: boolean;
  hasEnded: boolean;
  turnedOff: Membership[];
}

export function recordExclusion(
  session: Session,
  line: Pick<ExclusionLine, 'userId' | 'until' | 'reason' | 'wasBanned' | 'turnedOff'>,
): Promise<void> {
  const record = recordOf(session);
  return record.transact(() => exclusionLines.add(record, { ...line, ...whoIs(session), ...stampAt(session.now()) }));
}

/** Both clocks must say that it has ended. */
const hasEnded = (line: ExclusionLine, now: Date) =>
  elapsedSince(line, now) > Date.parse(line.until ?? '') - Date.parse(line.time);

export function exclusionIn(all: readonly ExclusionLine[], now: Date): Exclusion | undefined {
  const lines = all.toSorted(byStoredTime);
  // A restoration in one account's old record must not end what another account had set for longer.
  const restored = lines.findLast(({ until }) => !until);
  const standing = lines.filter(({ until }) => until && !(restored && Date.parse(until) <= Date.parse(restored.time)));
  const [first] = standing;
  const last = standing
    .filter(({ turnedOff }) => !turnedOff)
    .toSorted((a, b) => Date.parse(a.until ?? '') - Date.parse(b.until ?? ''))
    .at(-1);
  if (!first || !last?.until) return undefined;
  const { userId, reason, operator, osUser } = last;
  const memberships = standing.flatMap(({ turnedOff }) => turnedOff ?? []);
  return {
    ...{ userId, reason, operator, osUser },
    since: new Date(first.time),
    until: new Date(last.until),
    wasBanned: first.wasBanned ?? false,
    hasEnded: hasEnded(last, now),
    turnedOff: [...new Map(memberships.map((each) => [each.TelId, each])).values()],
  };
}

export const exclusionOf = (session: Session, userId: Id): Exclusion | undefined =>
  exclusionIn(exclusionLines.where(recordOf(session), 'player = ?', userId), session.now());

export const allExclusions = (session: Session): Exclusion[] =>
  [...groupBy(exclusionLines.all(recordOf(session)), ({ userId }) => userId).values()].flatMap(
    (lines) => exclusionIn(lines, session.now()) ?? [],
  );

export const describeExclusion = ({ until, reason, hasEnded: isOver }: Exclusion) =>
  isOver
    ? t(
        `自我排除已于 ${dayOf(until)} 到期，玩家要求后才能恢复（${reason}）`,
        `The self-exclusion ended on ${dayOf(until)}, and stands until the player asks to be restored (${reason})`,
      )
    : t(`自我排除至 ${dayOf(until)}（${reason}）`, `Self-excluded until ${dayOf(until)} (${reason})`);
