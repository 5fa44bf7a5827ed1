// What the server's record says about a change before it goes: is it held, in doubt, or being sent by another run?
import { elapsedSince } from '../../domain/clock.ts';
import { shortTime } from '../../domain/time.ts';
import { isOpen, subjectOf } from '../../state/journal/entry.ts';
import { retryWindowMs } from '../../state/journal/journal.ts';
import { joined, type Phrase, type Text, t } from '../../text/phrase.ts';
import { currentHolds, describeWho, type Entry, type Hold, journalOf, whoIs } from '../journal/entries.ts';
import type { Session } from '../session.ts';
import { type Change, held, type Verdict } from './plan.ts';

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

/** The record as it is just now. */
export class Claims {
  readonly days;
  private readonly holds;

  /** `ownHoldsPass`: a person is acting on one order, so a hold of their own does not stop them. */
  constructor(
    private readonly session: Session,
    private readonly ownHoldsPass: boolean,
  ) {
    this.days = journalOf(session).liveDays();
    this.holds = currentHolds(session);
  }

  entriesAbout(change: Change): Entry[] {
    const subject = subjectOfChange(change);
    return subject ? this.days.flatMap(({ bySubject }) => bySubject.get(subject) ?? []) : [];
  }

  openAbout(change: Change): Entry | undefined {
    return this.entriesAbout(change).find(isOpen);
  }

  /** Payments that this one may be a retry of: their callers never heard that they were made. A key knows its own. */
  mayRepeat(change: Change, key = change.answers?.key): Entry[] {
    const subject = subjectOfChange(change);
    const now = this.session.now();
    return this.days
      .flatMap(({ doneLate }) => [...doneLate])
      .filter((entry) => subjectOf(entry) === subject && (key === undefined || entry.key !== key))
      .filter(({ result }) => result && elapsedSince(result, now) < retryWindowMs);
  }

  holdVerdict(change: Change): Verdict | undefined {
    const isOwnRun = ({ run }: Hold) => run !== undefined && run === change.transferRun;
    const hold = this.holds.filter(isHoldOn(change)).find((each) => !isOwnRun(each));
    // Whoever asks for a second operator may have kept the order from others meanwhile.
    const passing = [this.ownHoldsPass && whoIs(this.session), change.answers];
    if (!hold || passing.some((who) => who && describeWho(who) === describeWho(hold))) return undefined;
    return held(describeHold(hold));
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

export function describeRepeat({ id, time }: Entry): Text {
  const when = shortTime(new Date(time));
  return t(
    `${when} 同样的一笔（${id}）当时结果不明，后来查明已经完成`,
    `The same payment at ${when} (${id}) had an unknown outcome, and did go through`,
  );
}

export const heldAsRetry = (entry: Entry): Verdict =>
  held(
    joined(
      [describeRepeat(entry), t('确实要再付一次请加 --repeat', 'to pay a second time, add --repeat')],
      t('；', '; '),
    ),
  );
