import { RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { displayTime } from '../../domain/time.ts';
import { UnreadableRowsError } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { part } from '../../engine/declare/document.ts';
import { en, joined, labelled, type Phrase, t } from '../../text/phrase.ts';

/** One line of a reconciliation. */
export interface BookFinding {
  /** A name for scripts, such as `payInBalance.orders`. */
  check: string;
  status: 'agrees' | 'differs' | 'notChecked';
  about: Phrase;
  expected?: Money;
  found?: Money;
  difference?: Money;
  userId?: Id | undefined;
  id?: Id;
  time?: Date | null;
  /** The journal's entry, or the reference that should name one. */
  entry?: string | undefined;
  /** What to do about it. */
  todo?: Phrase;
}

export const hasDifference = (findings: readonly BookFinding[]): boolean =>
  findings.some(({ status }) => status === 'differs');

/** Whom and what a finding is about. */
export type Particulars = Pick<BookFinding, 'userId' | 'id' | 'time' | 'entry' | 'found'>;

const finding =
  (status: BookFinding['status']) =>
  (check: string, about: Phrase, particulars?: Particulars): BookFinding => ({ check, status, about, ...particulars });

export const agreement = finding('agrees');
export const discrepancy = finding('differs');
export const notChecked = finding('notChecked');

export function compared(
  check: string,
  about: Phrase,
  expected: Money,
  found: Money,
  particulars?: Particulars,
): BookFinding {
  const status = expected.equals(found) ? 'agrees' : 'differs';
  return { check, status, about, expected, found, difference: found.minus(expected), ...particulars };
}

/** A source that the server refuses, or gives in a form that cannot be read, is noted, and the rest goes on. */
export function unlessRefused<T>(
  findings: BookFinding[],
  check: string,
  source: Phrase,
  read: Promise<T>,
): Promise<T | undefined> {
  return read.catch((error) => {
    if (!(error instanceof RefusedError || error instanceof UnreadableRowsError)) throw error;
    findings.push(notChecked(check, labelled(source, error.text)));
    return undefined;
  });
}

// Findings as the parts of a report.
type Row = Omit<BookFinding, 'about' | 'todo'> & { about: string; wording: Phrase; todo?: string; advice?: Phrase };

function sentence({ status, wording, userId, time, expected, found, difference, advice }: Row): Phrase {
  const [wanted, got, by] = [expected?.format(), found?.format(), difference?.format({ signed: true })];
  return joined(
    [
      wording,
      userId && t(`玩家 ${userId}`, `player ${userId}`),
      time && displayTime(time),
      status === 'differs' && difference?.sign
        ? t(`应为 ${wanted}，实为 ${got}（${by}）`, `expected ${wanted}, found ${got} (${by})`)
        : got,
      advice && joined(['→', advice]),
    ],
    '  ',
  );
}

const column = columnsOf<Row>();
const columns = [
  column.text('about', t('内容', 'About'), { cell: ({ wording }) => ({ text: wording }) }),
  column.money('expected', t('应为', 'Expected')),
  column.money('found', t('实为', 'Found')),
  column.money('difference', t('差额', 'Difference'), { signed: true }),
  column.id('userId', t('玩家ID', 'Player')),
  column.time('time', t('时间', 'Time')),
  column.text('todo', t('怎么办', 'What to do'), { cell: ({ advice }) => ({ text: advice ?? '' }) }),
  column.id('check', t('代码', 'Check')),
];

const groups = [
  ['differences', 'differs', t('差异', 'Differences')],
  ['notChecked', 'notChecked', t('未核对', 'Not checked')],
  ['agreed', 'agrees', t('一致', 'In agreement')],
] as const;

/** Differences, what was not checked, and what agrees: as three parts, and as data under the same names. */
export function sortedFindings(findings: readonly BookFinding[]) {
  const having = (wanted: BookFinding['status']) => findings.filter(({ status }) => status === wanted);
  const dataOf = ({ status: _status, ...rest }: BookFinding) => ({
    ...rest,
    about: en(rest.about),
    todo: rest.todo && en(rest.todo),
  });
  const rowOf = (each: BookFinding): Row => ({ ...each, ...dataOf(each), wording: each.about, advice: each.todo });
  return {
    parts: groups.map(([name, status, title]) =>
      part({ name, title, columns, rows: having(status).map(rowOf), sentence }),
    ),
    data: Object.fromEntries(groups.map(([name, status]) => [name, having(status).map(dataOf)])),
  };
}
