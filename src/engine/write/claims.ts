// What the server's record says about a change before it goes.
import type { Id } from '../../domain/ids.ts';
import type { DayLog } from '../../state/journal/day-log.ts';
import { isOpen, subjectOf } from '../../state/journal/entry.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { currentHolds, describeWho, type Entry, type Hold, journalOf } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import type { Change } from './plan.ts';

export const subjectOfChange = ({ probe, id, userId, amount }: Change) =>
  subjectOf({ probe, target: id, userId, amount: amount?.text });

export const describeHold = (hold: Hold): Phrase =>
  hold.run === undefined
    ? joined([t(`已被 ${describeWho(hold)} 搁置`, `On hold by ${describeWho(hold)}`), hold.note], t('：', ': '))
    : t(
        `已在转账批次 ${hold.run} 的名单上，钱可能已转出；请在该批次里结清或退回`,
        `On the list of the transfer run ${hold.run}, so it may have been paid; settle or release it in that run`,
      );

export const isHoldOn =
  ({ probe, id }: Change) =>
  (hold: Hold) =>
    probe?.kind === 'order' && hold.kind === probe.direction && hold.id === id;

/** The record at one moment. Each part is read when it is first asked for. */
export class Claims {
  private liveDays: DayLog[] | undefined;
  private holds: Hold[] | undefined;

  constructor(private readonly session: Session) {}

  get days(): DayLog[] {
    this.liveDays ??= journalOf(this.session).liveDays();
    return this.liveDays;
  }

  entriesAbout(change: Change): Entry[] {
    const subject = subjectOfChange(change);
    return subject ? this.days.flatMap(({ bySubject }) => bySubject.get(subject) ?? []) : [];
  }

  openAbout(change: Change): Entry | undefined {
    return this.entriesAbout(change).find(isOpen);
  }

  /** Oldest first. */
  entriesFor(userId: Id | undefined, days = this.days): Entry[] {
    return days.flatMap(({ byPlayer }) => [...(byPlayer.get(userId)?.values() ?? [])]);
  }

  /** It differs once anything has been sent for this player, and again once its outcome is known. */
  markOf(userId: Id): string {
    return this.days
      .map(({ byPlayer, open }) => [
        byPlayer.get(userId)?.size ?? 0,
        [...open].filter((e) => e.userId === userId).length,
      ])
      .filter(([count]) => count)
      .join();
  }

  /** The hold that keeps this change back. A run's own does not keep back what the run does. */
  holdOn(change: Change): Hold | undefined {
    if (change.probe?.kind !== 'order') return undefined;
    this.holds ??= currentHolds(this.session);
    return this.holds.filter(isHoldOn(change)).find(({ run }) => run === undefined || run !== change.transferRun);
  }
}

export function blockedBy({ id, probe }: Entry): Phrase {
  return probe?.kind === 'payment'
    ? t(
        `未发送：同样的一笔（${id}）结果不明。核实后执行 lotdesk audit resolve ${id} --sent 或 --not-sent`,
        `Not sent: the outcome of the same payment (${id}) is unknown. Check it, then run lotdesk audit resolve ${id} --sent or --not-sent`,
      )
    : t(
        `未重发：上一次请求（${id}）可能还在执行，两分钟后再试`,
        `Not sent again: the last request (${id}) may still be running; try in two minutes`,
      );
}
