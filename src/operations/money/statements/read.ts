import { InputError } from '../../../domain/errors.ts';
import { type Chosen, headerNotes, parseChosen } from '../../../engine/files/headers.ts';
import { Problems, type SheetRow } from '../../../engine/files/sheet.ts';
import { checkVisible, columnUse, findTable, noHeader, type Table } from '../../../engine/files/table.ts';
import { checkUnits } from '../../../engine/files/units.ts';
import type { ColumnUse } from '../../../engine/write/plan.ts';
import { t } from '../../../text/phrase.ts';
import { figureIn } from './amounts.ts';
import {
  type BankColumns,
  type ColumnName,
  chosenUnder,
  columnNames,
  isHeader,
  lacking,
  statementColumns,
} from './columns.ts';
import { byTime, endOf, type LineTime, type Statement } from './line.ts';
import { isReversal, noteWhatCameBack } from './opposites.ts';
import { withoutRepeats } from './same-line.ts';
import { readSection, type Section, type SectionLines } from './section.ts';
import { hasDate } from './unread.ts';
import { beginsWithDate } from './when.ts';
import { bareCell, wayOf } from './words.ts';

const otherTable = t(
  '从这里起是另一种表，表头认不出；请分成两个文件',
  'Another kind of table begins here, with a header that is not understood; make it a file of its own',
);

const titleOf = (rows: readonly SheetRow[]) =>
  rows
    .flatMap(({ cells }) => cells)
    .join(' ')
    .slice(0, 5000)
    .trim();

/** A header may come again, on a new page or with other columns. No row with a date is one, whatever its memo says. */
function sectionsOf(table: Table<never>, header: SheetRow, chosen: Chosen<ColumnName>, problems: Problems): Section[] {
  const sections: Section[] = [{ ...table, header, title: titleOf(table.preamble), rows: [] }];
  let notes: SheetRow[] = [];
  let stranger: SheetRow | undefined;
  let dateAt = 0;
  for (const row of table.rows) {
    const section = sections.at(-1) as Section;
    if (!beginsWithDate(row.cells[dateAt] ?? ''))
      dateAt = row.cells.findIndex((cell) => beginsWithDate(bareCell(cell)));
    if (dateAt >= 0 || row.parts?.some(hasDate)) {
      if (stranger && row.cells.filter((cell) => cell.trim()).length > 2) problems.add(stranger.line, otherTable);
      notes = [];
    } else if (isHeader(row, chosenUnder(row, chosen))) {
      // A title that is not repeated still holds.
      sections.push({
        ...table,
        header: row,
        title: `${section.title.slice(-5000)} ${titleOf(notes)}`.trim(),
        rows: [],
      });
      [notes, stranger] = [[], undefined];
      continue;
    } else {
      notes.push(row);
      const words = row.cells.filter((cell) => cell.trim());
      // Right under a header, it is the same in another language.
      if (
        words.length > 2 &&
        row.line > section.header.line + 1 &&
        words.every((word) => /^\D*\p{L}\D*$/u.test(word.slice(0, 60)))
      )
        stranger = row;
    }
    section.rows.push(row);
  }
  return sections;
}

/** Of the notes on an amount's header, those that name its side are no unit. */
function checkCurrency(
  table: Table<never>,
  { header }: Section,
  { one }: BankColumns,
  isChosen: boolean,
  problems: Problems,
) {
  for (const index of [one.amount, one.expense]) {
    const title = header.cells[index ?? -1] ?? '';
    if (headerNotes(title).some((note) => !wayOf(note)) || !headerNotes(title).length)
      checkUnits({ ...table, header, rows: [] }, index, isChosen, problems);
  }
}

/** What only the lines can show to be missing from the header. */
function checkLines({ header }: Section, { one }: BankColumns, lines: SectionLines, chosen: Chosen<ColumnName>): void {
  const isOfPayouts = one.payee !== undefined && lines.in.every(({ flaw }) => flaw);
  if (one.name === undefined && chosen.name !== '' && !isOfPayouts)
    throw lacking(header, t('付款人', 'the payer'), 'name');
  if (lines.out.length > 0 || chosen.direction === '') return;
  const balances = [...lines.balances]
    .sort(([a], [b]) => byTime(a, b))
    .map(([line, cell]) => ({ line, left: Number(figureIn(cell)?.digits.replaceAll(',', '')) }));
  const fell = balances.some(({ line, left }, at) => {
    const before = balances[at - 1];
    return before && byTime(before.line, line) < 0 && Math.abs(before.left - left - Number(line.amount.text)) < 0.005;
  });
  if (fell)
    throw lacking(header, t('收支方向（余额有增有减）', 'the direction, though the balance also falls'), 'direction');
}

function usesOf(read: readonly { section: Section; columns: BankColumns }[]): ColumnUse {
  const uses = read.flatMap(({ section, columns: { one, many } }) => {
    const { balance, ...single } = one;
    const several = Object.entries(many).flatMap(([as, indices]) => indices.map((index) => [as, index] as const));
    return columnUse(section, [...Object.entries(single), ...several]) ?? [];
  });
  return {
    read: [...new Map(uses.flatMap((use) => use.read).map((each) => [`${each.header} ${each.as}`, each])).values()],
    ignored: [...new Set(uses.flatMap(({ ignored }) => ignored))],
  };
}

export interface StatementOptions {
  file: string;
  account?: string | undefined;
  /** As typed after `--columns`. */
  columns?: string | undefined;
}

/** A line that cannot be read costs no other. The file is refused for its layout, which no payer decides. */
export async function readStatement(bytes: Buffer, options: StatementOptions): Promise<Statement> {
  if (bytes.length === 0)
    throw new InputError(
      t('对账单是空文件；导出可能出了问题', 'The statement is an empty file; its export may have failed'),
    );
  const chosen = parseChosen(options.columns, columnNames);
  const table = await findTable(bytes, (row) => isHeader(row, chosen), { isUnescaped: true });
  if (!table.header) {
    const needed = t(' 交易时间 和 金额 两列', 'columns for the time and the amount');
    throw noHeader(table, needed, 'time=HEADER,amount=HEADER,name=HEADER');
  }
  const problems = new Problems();
  const sections = sectionsOf(table, table.header, chosen, problems);
  const filled = sections.filter(({ rows }) => rows.some(hasDate));
  const read = (filled.length > 0 ? filled : sections.slice(0, 1)).map((section) => {
    const own = section === sections[0] ? chosen : chosenUnder(section.header, chosen);
    const columns = statementColumns(section.header, section.rows, own);
    // A line that is struck through is left to a person.
    const unseen = { ...section, rows: section.rows.filter(({ hidden }) => hidden) };
    checkVisible(unseen, [...Object.values(columns.one), ...Object.values(columns.many).flat()], problems);
    checkCurrency(table, section, columns, Boolean(own.amount), problems);
    const lines = readSection(section, columns);
    checkLines(section, columns, lines, own);
    return { section, columns, lines };
  });
  const all = <Part extends keyof SectionLines>(part: Part) => read.map(({ lines }) => lines[part]);
  const moments = ([] as LineTime[]).concat(...all('in'), ...all('out'), ...all('neither'), ...all('empty'));
  // Where no line at all can be read, the layout is at fault.
  if (moments.length === 0) for (const { line, why } of all('misread').flat()) problems.add(line, why);
  problems.refuseIfAny();

  const [incoming, outgoing] = [withoutRepeats(all('in')).sort(byTime), withoutRepeats(all('out')).sort(byTime)];
  const neutral = all('neither').flat();
  const statement: Statement = {
    file: options.file,
    account: options.account ?? '',
    incoming,
    outgoing,
    refunds: neutral.filter(isReversal),
    unread: all('unread').flat(),
    passedOver: { neutral: neutral.length + all('empty').flat().length, repeated: 0 },
    span: undefined,
    columns: usesOf(read),
  };
  statement.passedOver.repeated = moments.length - incoming.length - outgoing.length - statement.passedOver.neutral;
  if (moments[0]) {
    const first = moments.reduce((a, b) => (byTime(a, b) <= 0 ? a : b));
    const last = moments.reduce((a, b) => (endOf(a) >= endOf(b) ? a : b));
    statement.span = { from: first.time, to: new Date(endOf(last)) };
  }
  noteWhatCameBack(statement);
  return statement;
}
