import { choiceCell, columnsOf } from '../../../engine/declare/columns.ts';
import { onOff } from '../../../engine/declare/fields.ts';
import { fixedOptionsOnly, option } from '../../../engine/declare/options.ts';
import type { News } from '../../../engine/news.ts';
import { describePaidBy, describeReceipt } from '../../../engine/write/wording.ts';
import { joined, labelled, type Phrase, type Say, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { orderLabel } from '../orders/actions.ts';
import { describeMatch, type Match } from './match.ts';

const matchResults = [
  option('matched', 'matched', t('已对上', 'matched'), 'good'),
  option('ambiguous', 'ambiguous', t('待人选', 'ambiguous'), 'warn'),
  option('noMoney', 'noMoney', t('未见款', 'no money'), 'bad'),
  option('noOrder', 'noOrder', t('无订单', 'no order'), 'info'),
];

const uncovered = option('uncovered', 'uncovered', t('未覆盖', 'not covered yet'), 'muted');
const shownResults = [...matchResults, uncovered];
const shownResult = ({ result, isUncovered }: Match) => (isUncovered ? uncovered.value : result);

/** For a person, an order that is later than the statement is not yet one without money. */
export const resultCell = (match: Match): Span => choiceCell(shownResult(match), shownResults, fixedOptionsOnly);

export const matchRow = (match: Match, say: Say) => ({
  result: match.result,
  id: match.order?.id ?? null,
  userId: match.order?.userId ?? null,
  amount: match.order?.balance ?? match.receipt?.amount ?? null,
  line: match.receipt?.line ?? match.unreadLine ?? null,
  why: say(describeMatch(match)),
  toReturn: match.toReturn !== undefined,
});

const column = columnsOf<ReturnType<typeof matchRow>>();

export const matchColumns = [
  column.choice('result', t('结果', 'Result'), matchResults, { rank: 9 }),
  column.id('id', t('订单号', 'Order'), { rank: 9 }),
  column.id('userId', t('玩家ID', 'Player'), { rank: 8 }),
  column.money('amount', t('金额', 'Amount'), { rank: 9 }),
  column.number('line', t('行号', 'Line'), { rank: 8 }),
  column.text('why', t('原因', 'Why'), { rank: 9 }),
  column.choice('toReturn', t('应退还', 'To be returned'), onOff, { only: 'detail' }),
];

export function describeCounts(matches: readonly Match[]): Phrase {
  const counts = shownResults.map(({ value, label }) => {
    const { length } = matches.filter((match) => shownResult(match) === value);
    return (length > 0 || value === 'matched') && joined([label, String(length)]);
  });
  return joined(counts, t('，', ', '));
}

/** An order that is not approved, and why. Its candidates go by their times, as a newer export may move them. */
export function newsOf(match: Match): News {
  const { order, receipt, result, candidates, toReturn } = match;
  const lines = order ? candidates.map((each) => each.receipt) : [receipt];
  return {
    about: [result, order?.id, order?.balance.text, toReturn, ...lines.map((line) => line?.time.getTime())].join(' '),
    text: joined(
      [resultCell(match).text, order && orderLabel(order), order?.balance.format(), describeMatch(match)],
      '  ',
    ),
  };
}

/** The line that pays for the order, or why there is none. */
export function verdictPart(match: Match): Span[] {
  const { result, receipt, reason } = match;
  const { text: label, tone } = resultCell(match);
  if (result === 'matched' && receipt)
    return [joined(['✓', describePaidBy(receipt)]), reason].map((text): Span => ({ text, tone: 'good' }));
  return [{ text: joined(['!', labelled(label, reason)]), tone: tone === 'bad' ? tone : 'warn' }];
}

/** For the review pane: the verdict, and the lines that there might be. */
export function matchParts(match: Match, mayChoose: boolean): Span[][] {
  const candidates = match.result === 'matched' ? [] : match.candidates;
  const hint =
    mayChoose && candidates.some(({ mayPick }) => mayPick)
      ? [{ text: t('A 指定', 'A picks one'), tone: 'muted' } as const]
      : [];
  return [
    [...verdictPart(match), ...hint],
    ...candidates.map(({ receipt: line, doubts, mayPick }): Span[] => [
      { text: joined(['·', describeReceipt(line)]), tone: mayPick ? undefined : 'muted' },
      ...doubts().map((text): Span => ({ text, tone: 'warn' })),
    ]),
  ];
}
