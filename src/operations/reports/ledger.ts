// One pass over a range's balance changes. It keeps only what the reports go on with.
import { type BalanceChange, changeType, fromPlay, listBalanceChanges } from '../../api/players/users.ts';
import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import { allPages } from '../../domain/paging.ts';
import { groupBy } from '../../domain/pool.ts';
import { referenceIn } from '../../domain/reference.ts';
import { addDays, dayOf, type Range } from '../../domain/time.ts';
import { Tally } from '../../engine/export/pages.ts';
import { journalOf } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { mayCount } from '../../state/record/entry.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { agreement, type BookFinding, compared, notChecked } from './findings.ts';

export const changesLabel = t('账变', 'balance changes');

export interface BalanceLedger {
  /** All but bets, their results and overwritten balances. */
  changes: BalanceChange[];
  /** By journal entry: the player whose balance it overwrote. Such a change has no order, and is in no figure. */
  overwritten: Map<string, Id>;
  /** The sum of every change. */
  moved: Money;
  /**
   * By player: the balances that a change starts from (+1) and that none arrives at, and the reverse (-1). In an unbroken
   * chain, in whatever order it is read, only the first and the last are left.
   */
  looseEnds: Map<Id, Map<string, number>> | undefined;
  findings: BookFinding[];
  isWhole: boolean;
}

const overwriteSlackMs = 3 * 60_000;

function setApartOverwrites(session: Session, range: Range, all: readonly BalanceChange[]) {
  const entries = journalOf(session).entriesOn(addDays(dayOf(range.from), -1), dayOf(range.to));
  const left = new Set(all);
  const unmarked = groupBy(
    all.filter(({ memo }) => !referenceIn(memo)),
    ({ changeBalance }) => changeBalance.text,
  );
  const overwritten = new Map<string, Id>();
  for (const { id, amount = '', userId, time } of entries.filter(
    (each) => each.action === 'members.balance' && mayCount(each),
  )) {
    const change = unmarked
      .get(amount)
      ?.find(
        (each) =>
          left.has(each) &&
          [changeType.sent, changeType.deducted].some((type) => type === each.upType) &&
          (userId ?? each.userId) === each.userId &&
          Math.abs(Number(each.upTime) - Date.parse(time)) <= overwriteSlackMs,
      );
    if (change && left.delete(change)) overwritten.set(id, change.userId);
  }
  return { changes: [...left], overwritten };
}

export async function readLedger(session: Session, range: Range): Promise<BalanceLedger> {
  const { api } = session;
  const tally = new Tally();
  const changes: BalanceChange[] = [];
  const findings: BookFinding[] = [];
  const looseEnds = new Map<Id, Map<string, number>>();
  const note = (userId: Id, { text }: Money, step: number) => {
    const ends = looseEnds.get(userId) ?? new Map<string, number>();
    const count = (ends.get(text) ?? 0) + step;
    if (count === 0) ends.delete(text);
    else looseEnds.set(userId, ends.set(text, count));
  };
  const rule = t('变动前 + 变动 = 变动后', 'before + change = after');
  let moved = Money.zero;
  let blank = 0;
  for await (const page of allPages((part) => listBalanceChanges(api, { range }, part))) {
    tally.count(page);
    moved = moved.plus(Money.sum(page.rows.map(({ changeBalance }) => changeBalance)));
    for (const row of page.rows) {
      const { userId, upType, upTime: time, beforeBalance, changeBalance, lastBalance } = row;
      if (!fromPlay.includes(upType) && changeBalance.sign) changes.push(row);
      if (!beforeBalance || !lastBalance) {
        blank++;
        continue;
      }
      const after = beforeBalance.plus(changeBalance);
      if (!after.equals(lastBalance)) findings.push(compared('rowSum', rule, after, lastBalance, { userId, time }));
      note(userId, beforeBalance, 1);
      note(userId, lastBalance, -1);
    }
  }
  const onRows = (count: number) => joined([rule, t(`（${count} 条）`, `(${count} rows)`)], t('', ' '));
  if (findings.length === 0) findings.push(agreement('rowSum', onRows(tally.rows - blank)));
  if (blank) findings.push(notChecked('rowSum', labelled(onRows(blank), t('缺少余额', 'a balance is missing'))));
  if (tally.warning) findings.push(notChecked('changes', labelled(changesLabel, tally.warning)));
  return {
    ...setApartOverwrites(session, range, changes),
    moved,
    looseEnds: blank ? undefined : looseEnds,
    findings,
    isWhole: !tally.warning,
  };
}
