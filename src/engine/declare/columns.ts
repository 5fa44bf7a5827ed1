import type { Money } from '../../domain/money.ts';
import { dayOf, displayTime, formatWait, shortTime } from '../../domain/time.ts';
import { blankedIn } from '../../domain/unreadable.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { TableColumn } from '../../text/table.ts';
import type { Span } from '../../text/tone.ts';
import { fixedOptionsOnly, type OptionSource, type OptionsOf } from './options.ts';

export interface CellContext {
  now: Date;
  optionsOf: OptionsOf;
  /** The cell is in a table row, where room is short. */
  compact: boolean;
}

/** For cells that need none of the server's names. */
export const noNames = (now: Date): CellContext => ({ now, optionsOf: fixedOptionsOnly, compact: false });

export interface Column<Row> {
  /** The row's field: its name in JSON, CSV and `--fields`. */
  key: string;
  label: Phrase;
  kind: 'id' | 'money' | 'number' | 'text' | 'time' | 'choice' | 'nested';
  /** On a narrow screen the lowest goes first: 1 is least useful, 5 is the default, 9 stays to the last. */
  rank?: number;
  /** `detail`: only in an expanded row and in data. `screen`: worked out for people, and in no data. */
  only?: 'detail' | 'screen';
  options?: OptionSource;
  /** Its value is the path of an image, which an expanded row shows as a link. */
  isImage?: boolean;
  /** Its value is a day as text, which a workbook holds as a date. */
  isDay?: boolean;
  cell(row: Row, context: CellContext): Span;
  /** What it is sorted by, where that is neither its field nor its words. */
  sortBy?(row: Row): Money | Date | number | null;
}

type Extras<Row> = Partial<Pick<Column<Row>, 'rank' | 'only' | 'cell' | 'sortBy'>>;
type KeyOf<Row, Value> = { [Key in keyof Row]: Row[Key] extends Value | null | undefined ? Key : never }[keyof Row] &
  string;

export const missing: Span = { text: '—', tone: 'muted' };

export function moneyCell(amount: Money | null | undefined, signed = false): Span {
  if (!amount) return missing;
  const tone = signed && amount.sign !== 0 ? (amount.sign > 0 ? 'good' : 'bad') : undefined;
  return { text: amount.format({ signed }), tone };
}

const overdueMs = 30 * 60_000;

/** Only a wait that is overdue has a colour. */
export const waitCell = (since: Date | null, now: Date): Span =>
  since ? { text: formatWait(+now - +since), tone: +now - +since >= overdueMs ? 'warn' : undefined } : { text: '' };

export function choiceCell(value: unknown, source: OptionSource, optionsOf: OptionsOf): Span {
  const found = optionsOf(source).find((candidate) => candidate.value === value);
  return { text: found?.label ?? String(value), tone: found?.tone };
}

function define<Row, Value>(
  kind: Column<Row>['kind'],
  key: string,
  label: Phrase,
  extras: Extras<Row> & Pick<Column<Row>, 'options'>,
  show: (value: Value, context: CellContext) => Span,
): Column<Row> {
  const cell = (row: Row, context: CellContext) => {
    const value = row[key as keyof Row] as Value | null | undefined;
    return value == null ? missing : show(value, context);
  };
  const own = extras.cell ?? cell;
  const isLost = (row: Row) => row[key as keyof Row] === '' && blankedIn(row).includes(key);
  return { key, label, kind, ...extras, cell: (row, context) => (isLost(row) ? missing : own(row, context)) };
}

const plain = (value: unknown): Span => ({ text: String(value) });

/** Column makers for one kind of row. Ids, amounts and numbers are never cut. */
export const columnsOf = <Row>() => ({
  id: (key: KeyOf<Row, string>, label: Phrase, extras: Extras<Row> = {}) => define('id', key, label, extras, plain),

  text: (key: KeyOf<Row, string>, label: Phrase, extras: Extras<Row> = {}) => define('text', key, label, extras, plain),

  image: (key: KeyOf<Row, string>, label: Phrase, extras: Extras<Row> = {}): Column<Row> => ({
    ...define('text', key, label, extras, plain),
    isImage: true,
  }),

  number: (key: KeyOf<Row, number>, label: Phrase, extras: Extras<Row> = {}) =>
    define('number', key, label, extras, plain),

  money: (key: KeyOf<Row, Money>, label: Phrase, { signed, ...extras }: Extras<Row> & { signed?: boolean } = {}) =>
    define('money', key, label, extras, (amount: Money) => moneyCell(amount, signed)),

  time: (key: KeyOf<Row, Date>, label: Phrase, extras: Extras<Row> = {}) =>
    define('time', key, label, extras, (time: Date, { compact }) => ({
      text: (compact ? shortTime : displayTime)(time),
    })),

  day: (key: KeyOf<Row, Date>, label: Phrase, extras: Extras<Row> = {}) =>
    define('time', key, label, extras, (time: Date) => ({ text: dayOf(time) })),

  choice: (key: keyof Row & string, label: Phrase, options: OptionSource, extras: Extras<Row> = {}) =>
    define('choice', key, label, { ...extras, options }, (value, { optionsOf }) =>
      choiceCell(value, options, optionsOf),
    ),

  /** An object or a list, which only JSON can hold. */
  nested: (key: keyof Row & string): Column<Row> => ({
    key,
    label: key,
    kind: 'nested',
    only: 'detail',
    cell: () => missing,
  }),

  /** Shown to people only. */
  derived: (key: string, label: Phrase, cell: Column<Row>['cell'], extras: Extras<Row> = {}): Column<Row> => ({
    key,
    label,
    kind: 'choice',
    only: 'screen',
    cell,
    ...extras,
  }),
});

export const dataColumns = <Row>(columns: readonly Column<Row>[]) => columns.filter(({ only }) => only !== 'screen');
export const tableColumns = <Row>(columns: readonly Column<Row>[]) => columns.filter(({ only }) => only !== 'detail');

/** How a column takes its room in a table. */
export const shapeOf = <Row>({ kind, rank = 5 }: Column<Row>): Omit<TableColumn, 'width'> => ({
  align: kind === 'money' || kind === 'number' ? 'right' : 'left',
  rank,
  cuttable: kind === 'text',
});

/** A totals row: its name in the first column, then the amounts that it has. */
export const totalsCells = <Row>(columns: readonly Column<Row>[], totals: Row, context: CellContext): Span[] =>
  columns.map((column, index) => {
    const isSummed = column.kind === 'money' && totals[column.key as keyof Row] != null;
    const text = isSummed ? column.cell(totals, context).text : index === 0 ? t('合计', 'Total') : '';
    return { text, tone: 'strong' };
  });
