// What the server's record says about a change before it goes.
import type { Id } from '../../domain/ids.ts';
import { groupBy } from '../../domain/pool.ts';
import { isOpen, subjectOf } from '../../state/record/entry.ts';
import { holds } from '../../state/record/holds.ts';
import { recentSince } from '../../state/record/journal.ts';
import { runHolds } from '../../state/record/runs.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { describeWho, type Entry, type Hold, journalOf, recordOf } from '../record/entries.ts';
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

/** The record as the guards ask it. */
export class Claims {
  private listed: Map<string, Hold[]> | undefined;

  constructor(private readonly session: Session) {}

  entriesAbout(change: Change): Entry[] {
    const subject = subjectOfChange(change);
    return subject ? journalOf(this.session).about(subject) : [];
  }

  openAbout(change: Change): Entry | undefined {
    return this.entriesAbout(change).find(isOpen);
  }

  /** Those of the last two days, oldest first. */
  entriesFor(userId: Id | undefined): Entry[] {
    return journalOf(this.session).forPlayer(userId, recentSince(this.session.now()));
  }

  markOf(userId: Id): string {
    return journalOf(this.session).markOf(userId, this.session.now());
  }

  /** The holds that keep this change back. No run keeps back what is done in a run that has the order. */
  holdsOn({ probe, id = '', transferRun }: Change): Hold[] {
    if (probe?.kind !== 'order') return [];
    const record = recordOf(this.session);
    if (probe.direction === 'down') this.listed ??= groupBy(runHolds(record), (hold) => hold.id);
    const places = (probe.direction === 'down' && this.listed?.get(id)) || [];
    const inOthers = places.some(({ run }) => run === transferRun) ? [] : places;
    return [...inOthers, ...holds.where(record, 'kind = ? AND id = ?', probe.direction, id)];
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
