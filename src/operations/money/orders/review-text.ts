// A review in words, as parts that the pane, the player's page, the chat and `orders show` lay out.

import { orderKindOf, orderState } from '../../../api/money/orders.ts';
import type { User } from '../../../api/players/users.ts';
import { briefTime, formatWait } from '../../../domain/time.ts';
import { choiceCell, moneyCell, waitCell } from '../../../engine/declare/columns.ts';
import { fixedOptionsOnly, type OptionsOf, option } from '../../../engine/declare/options.ts';
import type { CheckResult } from '../../../engine/write/plan.ts';
import { payeeWords } from '../../../engine/write/wording.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { signsLabel } from '../../players/care/player.ts';
import { isManual } from '../../players/facts.ts';
import { noSuchPlayer, userStates } from '../../players/lookup.ts';
import { describeNote, type Note } from '../../players/notes.ts';
import type { MoneyEvent, SinceTopUp } from '../../players/timeline.ts';
import { payTypes } from '../../settings/names.ts';
import { isPending } from '../queue.ts';
import { describeTransfer, transferStateCell } from '../transfers/standing.ts';
import { arrivalUnchecked } from './checks.ts';
import type { Keeping } from './keeping.ts';
import type { Order } from './queue.ts';
import type { OrderReview } from './review.ts';

/** Spans that belong on one line. Each is kept whole if the line has to be broken. */
export type LinePart = readonly Span[];

export const kindLabels = { up: t('上分', 'top-up'), down: t('下分', 'withdrawal') };
const manualLabels = { up: t('送分', 'sent'), down: t('扣分', 'deducted') };

export const orderStates = [
  option(orderState.pending, 'pending', t('待处理', 'pending')),
  option(orderState.processed, 'processed', t('已处理', 'processed')),
  option(orderState.cancelled, 'cancelled', t('已取消', 'cancelled'), 'info'),
];

const muted = (text: Phrase): Span => ({ text, tone: 'muted' });
const present = (spans: readonly (Span | false | null | undefined | '')[]) =>
  spans.filter((span): span is Span => Boolean(span));

/** With how it ended, who ended it and why. */
export function orderPart(order: Order, now: Date): LinePart {
  const kind = (isManual(order) ? manualLabels : kindLabels)[orderKindOf(order)];
  const { id, balance, payTime, state, verifyAdmin, remark } = order;
  const waited = isPending(order) && payTime && joined([t('等待', 'waiting'), formatWait(+now - +payTime)]);
  return present([
    { text: joined([kind, id]) },
    { text: balance.format(), tone: 'strong' },
    waited ? { ...waitCell(payTime, now), text: waited } : choiceCell(state, orderStates, fixedOptionsOnly),
    remark && { text: remark },
    !waited && muted(joined([verifyAdmin, briefTime(order.verifyTime ?? payTime, now)])),
  ]);
}

export const payeePart = ({ payType, payName, payNo }: Order, optionsOf: OptionsOf): LinePart =>
  payeeWords({ method: choiceCell(payType ?? '—', payTypes, optionsOf).text, payName, payNo }).map((text) => ({
    text,
    tone: 'accent',
  }));

export function playerPart(player: User | null, now: Date): LinePart {
  if (!player) return [{ text: noSuchPlayer, tone: 'bad' }];
  const { id, name, balance, state, registerTime } = player;
  return present([
    { text: `${id} ${name}` },
    { text: joined([t('余额', 'balance'), moneyCell(balance).text]), tone: 'strong' },
    choiceCell(state, userStates, fixedOptionsOnly),
    registerTime && muted(joined([t('注册', 'joined'), formatWait(+now - +registerTime)])),
  ]);
}

export const notePart = (note: Note, now: Date): LinePart => [
  { text: joined([t('备注', 'Note:'), describeNote(note, now)]), tone: 'info' },
];

export const careParts = ({ signs }: Pick<OrderReview, 'signs'>): LinePart[] =>
  signs?.map(({ text }) => [{ text: labelled(signsLabel, text), tone: 'warn' }]) ?? [
    [{ text: joined(['?', signsLabel, t('未能查明', 'could not be checked')]), tone: 'warn' }],
  ];

export function holdPart({ heldBy, holdNote, run, transfer, transferReason, request }: Partial<Keeping>): LinePart {
  if (request)
    return [{ text: t(`已申请第二人批准（${request}）`, `Put to a second operator (${request})`), tone: 'warn' }];
  if (transfer)
    return [
      {
        ...transferStateCell(transfer),
        text: describeTransfer({ state: transfer, list: run ?? '', reason: transferReason ?? undefined }),
      },
    ];
  return heldBy ? [{ text: joined([t('搁置', 'Held by'), heldBy, holdNote]), tone: 'warn' }] : [];
}

const marks = { hit: '!', unknown: '?', clear: '✓', clearButUnseen: '-' };

/** A part for each check that is not clear, then one for the rest, which names each. */
export function checkParts(
  order: Order | undefined,
  checks: readonly CheckResult[],
  /** What a statement says of its money, if there is one. */
  money?: 'seen' | 'unseen',
): { flagged: LinePart[]; clear: LinePart } {
  const flagged = checks
    .filter(({ result }) => result !== 'clear')
    .map(
      ({ result, text }): LinePart => [
        { text: joined([marks[result], text]), tone: result === 'hit' ? 'bad' : 'warn' },
      ],
    );
  const awaitsMoney = order?.inOrOut && isPending(order) && money !== 'seen';
  const [mark, tone] = awaitsMoney ? [marks.clearButUnseen, 'muted' as const] : [marks.clear, 'good' as const];
  const clear = checks
    .filter(({ result }) => result === 'clear')
    .map(({ text }, at): Span => ({ text: joined([at === 0 && mark, text]), tone }));
  const caveat: Span = { text: joined([marks.unknown, arrivalUnchecked]), tone: 'warn' };
  return { flagged, clear: awaitsMoney && !money ? [...clear, caveat] : clear };
}

/** For a row of the list. A tick beside a top-up would be read as "the money came". */
export function checkMark(checks: readonly CheckResult[] | undefined, awaitsMoney = false): Span {
  if (!checks) return muted('…');
  const hits = checks.filter(({ result }) => result === 'hit').length;
  if (hits > 0) return { text: `! ${hits}`, tone: 'bad' };
  if (checks.some(({ result }) => result === 'unknown')) return { text: marks.unknown, tone: 'warn' };
  return awaitsMoney ? muted(marks.clearButUnseen) : { text: marks.clear, tone: 'good' };
}

export function topUpPart(since: SinceTopUp | null, now: Date): LinePart {
  if (!since) return [muted(t('没有查到上分', 'No top-up was found'))];
  return [
    { text: joined([t('上次上分', 'Last top-up'), briefTime(since.time, now), since.amount.format()]) },
    { text: joined([t('此后投注', 'staked since'), since.staked?.format() ?? '?']) },
  ];
}

/** The left and the right side of its line. */
export const momentSpans = ({ time, label, memo, change, amount }: MoneyEvent, now: Date): [LinePart, Span] => [
  present([{ text: briefTime(time, now) }, { text: label }, memo && muted(memo)]),
  change ? moneyCell(change, true) : moneyCell(amount),
];

/** What follows the checks, but for the timeline. */
export function backgroundParts({ sinceTopUp, otherPending = [], failure }: OrderReview, now: Date): LinePart[] {
  const others = otherPending.slice(0, 4).map(
    (other): Span => ({
      text: joined([kindLabels[orderKindOf(other)], other.id, other.balance.format()]),
      tone: 'warn',
    }),
  );
  const count = otherPending.length;
  return [
    failure
      ? [{ text: joined([t('部分资料未能读取：', 'Some facts could not be read:'), failure]), tone: 'bad' } as const]
      : [],
    sinceTopUp === undefined ? [] : topUpPart(sinceTopUp, now),
    count > 0 ? [{ text: t(`另有 ${count} 笔待处理`, `${count} more pending`), tone: 'warn' } as const, ...others] : [],
  ].filter(({ length }) => length > 0);
}
