// How a statement was read, and what about the file as a whole needs a person.
import { briefTime, formatWait, isoTime, shortTime } from '../../../domain/time.ts';
import { atLine } from '../../../engine/files/sheet.ts';
import type { News } from '../../../engine/news.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import type { Books } from './ledger.ts';
import type { Match } from './match.ts';

const causes = {
  outgoing: t('支出', 'outgoing'),
  neutral: t('不计收支', 'neither in nor out'),
  unfinished: t('未完成', 'not complete'),
  currency: t('不是人民币', 'not in yuan'),
  refunded: t('已退款', 'refunded'),
  reversal: t('退回或冲正', 'a return or reversal'),
  opposite: t('有同额的反向记录', 'a like line goes the other way'),
  unclear: t('有疑问', 'in doubt'),
  repeated: t('重复导出', 'exported twice'),
  unread: t('读不出', 'unreadable'),
};

type Cause = keyof typeof causes;

/** As `--json` gives it. Every line is a receipt, or set aside for one cause. */
export interface ReadingSummary {
  from: string | null;
  to: string | null;
  receipts: number;
  setAside: Partial<Record<Cause, number>>;
}

export function readingOf({ statement, flawOf }: Books): ReadingSummary {
  const { span, incoming, outgoing, unread, passedOver } = statement;
  const counts: ReadingSummary['setAside'] = { outgoing: outgoing.length, ...passedOver, unread: unread.length };
  const flaws = incoming.flatMap((line) => flawOf(line) ?? []);
  for (const { kind } of flaws) counts[kind] = (counts[kind] ?? 0) + 1;
  return {
    from: span ? isoTime(span.from) : null,
    to: span ? isoTime(span.to) : null,
    receipts: incoming.length - flaws.length,
    setAside: Object.fromEntries(Object.entries(counts).filter(([, count]) => count > 0)),
  };
}

export function describeReading({ from, to, receipts, setAside }: ReadingSummary): Phrase {
  const [first, last] = [from, to].map((time) => time && shortTime(new Date(time)).slice(0, 11));
  const counts = Object.entries(setAside).map(([cause, count]) => joined([causes[cause as Cause], String(count)]));
  const total = Object.values(setAside).reduce((sum, count) => sum + count, 0);
  return joined(
    [
      first ? t(`从 ${first} 到 ${last}`, `From ${first} to ${last}`) : t('没有记录', 'No lines'),
      t(`收款 ${receipts} 笔`, `receipts: ${receipts}`),
      total > 0 && labelled(t(`另有 ${total} 行不算`, `set aside ${total}`), joined(counts, t('，', ', '))),
    ],
    t('；', '; '),
  );
}

function stopped({ statement: { span }, windowMs, now }: Books, matches: readonly Match[]): News[] {
  const { length } = matches.filter(
    ({ order, isUncovered }) => isUncovered && order?.payTime && +now - +order.payTime > windowMs,
  );
  if (length === 0) return [];
  const [end, wait] = [span && briefTime(span.to, now), formatWait(windowMs)];
  const text = t(
    `对账单${end ? `只到 ${end}` : '是空的'}，${end ? '那之后的' : '而'} ${length} 笔上分已等了超过 ${wait.zh}；导出可能停了`,
    `The statement ${end ? `ends at ${end}, and later` : 'is empty, and'} top-ups have waited over ${wait.en} (${length}); its export may have stopped`,
  );
  return [{ about: `stopped ${span?.to.getTime()}`, text }];
}

const mostNamed = 5;

function leftUnread({ statement: { unread } }: Books): News[] {
  const named = unread.slice(0, mostNamed).map(({ line, why }) => atLine(line, why));
  const lead = t(
    `对账单有 ${unread.length} 行读不出，留给人看`,
    `Lines that cannot be read are left to a person (${unread.length})`,
  );
  const text = labelled(lead, joined([...named, unread.length > mostNamed && '…'], t('；', '; ')));
  return unread.length > 0 ? [{ about: `unread ${unread.length}`, text }] : [];
}

export const warningsAbout = (books: Books, matches: readonly Match[]): News[] => [
  ...(books.blind ? [{ about: 'blind', text: books.blind }] : []),
  ...stopped(books, matches),
  ...leftUnread(books),
];
