// Matches as the rows of `orders match`.
import type { Id } from '../../../domain/ids.ts';
import type { Money } from '../../../domain/money.ts';
import { choiceCell, columnsOf } from '../../../engine/declare/columns.ts';
import { onOff } from '../../../engine/declare/fields.ts';
import { fixedOptionsOnly, option } from '../../../engine/declare/options.ts';
import { describePaidBy, describeReceipt } from '../../../engine/write/receipt.ts';
import { joined, labelled, type Phrase, type Say, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { orderLabel } from '../orders/actions.ts';
import { describeMatch, type Match } from './match.ts';

export const matchResults = [
  option('matched', 'matched', t('已对上', 'matched'), 'good'),
  option('ambiguous', 'ambiguous', t('待人选', 'ambiguous'), 'warn'),
  option('noMoney', 'noMoney', t('未见款', 'no money'), 'bad'),
  option('noOrder', 'noOrder', t('无订单', 'no order'), 'info'),
];

interface MatchRow {
  result: Match['result'];
  id: Id | null;
  userId: Id | null;
  amount: Money | null;
  line: number | null;
  why: string;
  toReturn: boolean;
}

export const rowOf = (match: Match, say: Say): MatchRow => ({
  result: match.result,
  id: match.order?.id ?? null,
  userId: match.order?.userId ?? null,
  amount: match.order?.balance ?? match.receipt?.amount ?? null,
  line: match.receipt?.line ?? null,
  why: say(describeMatch(match)),
  toReturn: match.toReturn !== undefined,
});

const column = columnsOf<MatchRow>();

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
  const counts = matchResults.map(({ value, label }) => {
    const { length } = matches.filter(({ result }) => result === value);
    return (length > 0 || value === 'matched') && joined([label, String(length)]);
  });
  return joined(counts, t('，', ', '));
}

const resultLabel = ({ result }: Pick<Match, 'result'>) => choiceCell(result, matchResults, fixedOptionsOnly).text;

/** An order that is not approved, and why. */
export const describeLeft = (match: Match): Phrase =>
  joined(
    [resultLabel(match), match.order && orderLabel(match.order), match.order?.balance.format(), describeMatch(match)],
    '  ',
  );

/** For the review pane: the line, or why there is none and which there might be. */
export function matchParts({ result, receipt, reason, candidates }: Match): Span[][] {
  if (result === 'matched' && receipt)
    return [[joined(['✓', describePaidBy(receipt)]), reason].map((text): Span => ({ text, tone: 'good' }))];
  const hint = candidates.some(({ mayPick }) => mayPick)
    ? [{ text: t('M 指定', 'M picks one'), tone: 'muted' } as const]
    : [];
  return [
    [
      { text: joined(['!', labelled(resultLabel({ result }), reason)]), tone: result === 'noMoney' ? 'bad' : 'warn' },
      ...hint,
    ],
    ...candidates.map(({ receipt: line, doubts, mayPick }): Span[] => [
      { text: joined(['·', describeReceipt(line)]), tone: mayPick ? undefined : 'muted' },
      ...doubts.map((text): Span => ({ text, tone: 'warn' })),
    ]),
  ];
}
