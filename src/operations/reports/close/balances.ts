// Opening balance + movements = closing balance: for all players together, and link by link for each.
import { listBalanceChanges } from '../../../api/players/users.ts';
import { Money } from '../../../domain/money.ts';
import { dayOf, endOfDay, type Range, startOfDay } from '../../../domain/time.ts';
import type { Session } from '../../../engine/session.ts';
import { labelled, type Phrase, t } from '../../../text/phrase.ts';
import { type Figures, loadFigures } from '../data-report.ts';
import { agreement, type BookFinding, compared, discrepancy, notChecked, unlessRefused } from '../findings.ts';
import type { BalanceLedger } from '../ledger.ts';

interface Balances {
  opening: Money;
  movements: Money;
  closing: Money;
}

const rule = t('期初余额 + 变动 = 期末余额', 'Opening balance + movements = closing balance');

function brokenChains({ looseEnds }: BalanceLedger): BookFinding[] {
  const about = t('每个玩家的账变首尾相接', "Each player's balance changes follow on from one another");
  if (!looseEnds) return [notChecked('playerBalance', labelled(about, t('缺少余额', 'a balance is missing')))];
  const broken = [...looseEnds].flatMap(([userId, ends]): BookFinding[] => {
    const having = (sign: number) => [...ends].filter(([, count]) => count * sign > 0);
    if (having(1).reduce((sum, [, count]) => sum + count, 0) <= 1) return [];
    const [starts, stops] = [1, -1].map((sign) =>
      having(sign)
        .slice(0, 5)
        .map(([text]) => Money.of(text).format())
        .join(' / '),
    );
    const what = t(
      `余额在两条账变之间变过，却没有账变：各段起于 ${starts}，止于 ${stops}`,
      `The balance moved between two balance changes, without one: the stretches start at ${starts} and end at ${stops}`,
    );
    return [discrepancy('playerBalance', what, { userId })];
  });
  return broken.length > 0 ? broken : [agreement('playerBalance', about)];
}

/** A server may give today's retained balance whatever the range, so a mismatch counts only where that is ruled out. */
async function excuseFor(session: Session, range: Range, { opening, closing }: Balances): Promise<Phrase | undefined> {
  if (opening.equals(closing))
    return t('服务器给的期初和期末是同一个数', 'the server gives the same figure for both ends');
  const today = dayOf(session.now());
  if (
    +range.from !== +startOfDay(dayOf(range.from)) ||
    (dayOf(range.to) < today && +range.to !== +endOfDay(dayOf(range.to)))
  )
    return t('范围不是整天', 'the range is not of whole days');
  if (dayOf(range.to) < today) return undefined;
  const since = { from: new Date(+range.to + 1000), to: endOfDay(today) };
  const { total } = await listBalanceChanges(session.api, { range: since }, { index: 1, size: 1 });
  return total > 0 ? t('读取期间余额还在变动', 'balances were still moving during the reading') : undefined;
}

export async function checkBalances(
  session: Session,
  range: Range,
  report: Figures | undefined,
  ledger: BalanceLedger | undefined,
) {
  const findings = ledger?.isWhole ? brokenChains(ledger) : [];
  const without = (why: Phrase) => ({
    balances: null,
    findings: [notChecked('balances', labelled(rule, why)), ...findings],
  });
  if (!ledger?.isWhole) return without(t('账变没有读全', 'the balance changes were not all read'));
  const justBefore = new Date(+range.from - 1000);
  const dayBefore = { from: startOfDay(dayOf(justBefore)), to: justBefore };
  const earlier = await unlessRefused([], '', '', loadFigures(session, dayBefore));
  const [opening, closing] = [earlier?.payBalance, report?.payBalance];
  if (!opening || !closing) return without(t('服务器没有给出留存余额', 'the server gives no retained balance'));

  const balances = { opening, movements: ledger.moved, closing };
  const sum = `${opening.format()} ${ledger.moved.sign < 0 ? '-' : '+'} ${ledger.moved.abs().format()}`;
  const finding = compared('balances', labelled(rule, sum), opening.plus(ledger.moved), closing);
  const excuse = finding.status === 'differs' && (await excuseFor(session, range, balances));
  return excuse ? without(excuse) : { balances, findings: [finding, ...findings] };
}
