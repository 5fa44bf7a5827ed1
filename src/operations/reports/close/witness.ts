// The server is the witness: what it says was paid by hand, against what the journal says.
import { orderKindOf } from '../../../api/money/orders.ts';
import { changeType } from '../../../api/players/users.ts';
import { clockSlackMs } from '../../../domain/clock.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import { referenceIn } from '../../../domain/reference.ts';
import type { Range } from '../../../domain/time.ts';
import type { Entry } from '../../../engine/record/entries.ts';
import { outcomeLabels } from '../../../engine/write/plan.ts';
import { paymentKinds } from '../../../engine/write/proof.ts';
import { entryAmount, mayCount, referenceOf } from '../../../state/record/entry.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { isManual } from '../../players/facts.ts';
import { actionName } from '../../team/action-names.ts';
import { agreement, type BookFinding, compared, notChecked } from '../findings.ts';
import type { BalanceLedger } from '../ledger.ts';
import { isProcessed, type Settled } from '../settled.ts';

/** Points sent or deducted by hand, or a goodwill rebate, as the server has it. */
export interface Payment {
  kind: 'sent' | 'deducted' | 'goodwill';
  userId: Id;
  amount: Money;
  time: Date | null;
  operator: string | null;
  remark: string;
}

const actions = { sent: paymentKinds.up, deducted: paymentKinds.down, goodwill: paymentKinds.goodwill };

/** Orders name their operator, so they are preferred. Only a balance change tells a goodwill rebate from another. */
function paymentsIn(settled: Settled | undefined, ledger: BalanceLedger | undefined): Payment[] {
  const granters = new Map(settled?.rebates.map(({ userId, memo, upName }) => [`${userId} ${memo}`, upName]));
  const inLedger = (kind: Payment['kind']) =>
    (ledger?.changes ?? [])
      .filter(({ upType }) => upType === changeType[kind])
      .map(({ userId, changeBalance, upTime: time, memo: remark }): Payment => {
        const operator = (kind === 'goodwill' && granters.get(`${userId} ${remark}`)) || null;
        return { kind, userId, amount: changeBalance.abs(), time, operator, remark };
      });
  const byHand = settled?.orders
    .filter((order) => isManual(order) && isProcessed(order))
    .map((order): Payment => {
      const { userId, balance, verifyTime, payTime, verifyAdmin: operator, remark } = order;
      return {
        kind: orderKindOf(order) === 'up' ? 'sent' : 'deducted',
        userId,
        amount: balance.abs(),
        time: verifyTime ?? payTime,
        operator,
        remark,
      };
    });
  return [...(byHand ?? [...inLedger('sent'), ...inLedger('deducted')]), ...inLedger('goodwill')];
}

const amountOf = (entry: Entry) => entryAmount(entry).abs();

function againstJournal(reference: string, payments: readonly Payment[], entry: Entry | undefined): BookFinding[] {
  const [{ kind, userId, time, amount }] = payments as [Payment];
  const difference = (check: string, what: Phrase, expected: Money): BookFinding[] => {
    const about = joined([actionName(actions[kind]), `#${reference}`, what]);
    const found = Money.sum(payments.map((each) => each.amount));
    return [{ ...compared(check, about, expected, found, { userId, time, entry: reference }), status: 'differs' }];
  };
  const unknown = t('带着我们的编号，却不在操作日志里', 'carries our reference, and is not in the journal');
  if (!entry) return difference('notInJournal', unknown, Money.zero);
  const times = payments.length;
  if (times > 1) return difference('paidTwice', t(`付了 ${times} 次`, `was paid ${times} times`), amountOf(entry));
  const isAsJournalled =
    entry.probe?.kind === 'payment' &&
    paymentKinds[entry.probe.method] === actions[kind] &&
    entry.userId === userId &&
    amount.equals(amountOf(entry));
  if (isAsJournalled && mayCount(entry)) return [];
  const journalled = joined([
    actionName(entry.action),
    t('玩家', 'player'),
    entry.userId,
    outcomeLabels[entry.result?.outcome ?? 'unknown'],
  ]);
  return difference(
    'notAsJournalled',
    joined([t('与操作日志不符，日志里是：', 'is not as the journal has it:'), journalled]),
    mayCount(entry) ? amountOf(entry) : Money.zero,
  );
}

/** A write that left this close to the range's edge may have been booked on its other side. */
const edgeMs = 3 * 60_000;

function isWellInside({ time, result }: Entry, { from, to }: Range, now: Date): boolean {
  const [sent, answered] = [Date.parse(time), Date.parse(result?.time ?? '')];
  const endsNow = +now - +to < edgeMs;
  return sent >= +from + edgeMs && (endsNow ? answered <= +to - clockSlackMs : sent <= +to - edgeMs);
}

function notOnServer(entry: Entry): BookFinding {
  const { id, action, target, userId, time } = entry;
  const what = t('日志里已完成，服务器上却不是', 'is done in the journal, and not on the server');
  const about = joined([actionName(action), target, `#${id}`, what]);
  const particulars = { userId, time: new Date(time), entry: id };
  return { ...compared('notOnServer', about, amountOf(entry), Money.zero, particulars), status: 'differs' };
}

/** `entries` reach a day beyond the range on either side. */
export function checkPayments(
  range: Range,
  now: Date,
  entries: readonly Entry[],
  settled: Settled | undefined,
  ledger: BalanceLedger | undefined,
) {
  // Of several tries under one key, the one that counts.
  const byId = new Map([...entries, ...entries.filter(mayCount)].map((entry) => [referenceOf(entry), entry]));
  const byReference = groupBy(paymentsIn(settled, ledger), ({ remark }) => referenceIn(remark));
  const findings = [...byReference].flatMap(([reference, payments]) =>
    reference ? againstJournal(reference, payments, byId.get(reference)) : [],
  );

  const unmarked = groupBy(byReference.get(undefined) ?? [], ({ userId, amount }) => `${userId} ${amount.text}`);
  // An overwritten balance has no remark to carry a reference, and a server may lose one.
  const takeUnmarked = (entry: Entry) => {
    const like = unmarked.get(`${entry.userId} ${amountOf(entry).text}`) ?? [];
    const at = like.findIndex(({ time }) => Math.abs(Number(time) - Date.parse(entry.time)) <= edgeMs);
    return at >= 0 && like.splice(at, 1).length > 0;
  };
  const states = new Map(settled?.orders.map(({ id, state }) => [id, state]));
  const isOnServer = (entry: Entry): boolean | undefined => {
    const { probe, target = '', action } = entry;
    if (action === 'members.balance') return takeUnmarked(entry) || undefined;
    if (probe?.kind === 'order') return settled && !settled.caveat ? states.get(target) === probe.state : undefined;
    if (probe?.kind !== 'payment' || !(ledger?.isWhole || (settled && probe.method !== 'goodwill'))) return undefined;
    return byReference.has(referenceOf(entry)) || takeUnmarked(entry);
  };
  for (const entry of entries.filter(({ result }) => result?.outcome === 'done'))
    if (isOnServer(entry) === false && isWellInside(entry, range, now)) findings.push(notOnServer(entry));

  const about = t('送分、扣分和心意红与操作日志一致', 'Manual points and goodwill rebates are as the journal has them');
  if (!ledger?.isWhole) {
    const what = settled
      ? t('心意红', 'goodwill rebates')
      : t('送分、扣分和心意红', 'manual points and goodwill rebates');
    const notAll = t(`${what.zh}：未能全部与操作日志核对`, `Not all ${what.en} could be held against the journal`);
    findings.push(notChecked('witness', notAll));
  } else if (findings.length === 0) findings.push(agreement('witness', about));
  const elsewhere = [...unmarked.values()].flat().sort((a, b) => Number(a.time) - Number(b.time));
  return { findings, elsewhere: settled || ledger ? elsewhere : null };
}
