// What our record says about a change before it goes.
import type { Id } from '../../domain/ids.ts';
import { isOpen, subjectOf } from '../../state/record/entry.ts';
import { recentSince } from '../../state/record/journal.ts';
import { holds } from '../../state/record/tables.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { describeWho, type Entry, type Hold, journalOf, recordOf } from '../record/entries.ts';
import type { Session } from '../session.ts';
import type { Change } from './plan.ts';

export const subjectOfChange = ({ probe, id, userId, amount }: Change) =>
  subjectOf({ probe, target: id, userId, amount: amount?.text });

export const describeHold = (hold: Hold): Phrase =>
  joined([t(`已被 ${describeWho(hold)} 搁置`, `On hold by ${describeWho(hold)}`), hold.note], t('：', ': '));

export class History {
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

  holdsOn({ probe, id = '' }: Change): Hold[] {
    return probe?.kind === 'order'
      ? holds.where(recordOf(this.session), 'kind = ? AND id = ?', probe.direction, id)
      : [];
  }
}

export function blockedBy({ id, probe }: Pick<Entry, 'id' | 'probe'>): Phrase {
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
