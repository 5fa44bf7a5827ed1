import { InputError } from '../../domain/errors.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';

export interface SheetRow {
  /** The line in the file, or the item's number in JSON. */
  line: number;
  cells: string[];
}

/** Cells as text, whatever kind of file they came from. */
export interface Sheet {
  rows: SheetRow[];
  separator?: string;
  /** Its numbers were stored as numbers, so none can be read two ways. */
  typed?: boolean;
}

/** The headers that name each column, best first. */
export type Headers<Name extends string> = Record<Name, readonly (readonly string[])[]>;

export type Columns<Name extends string> = Partial<Record<Name, number>>;

const headerWord = (cell: string) =>
  cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[([].*?[)\]]|[\s\p{P}\p{Cf}]/gu, '');

export function columnsIn<Name extends string>({ cells, line }: SheetRow, headers: Headers<Name>): Columns<Name> {
  const words = cells.map(headerWord);
  const columns: Columns<Name> = {};
  for (const name of Object.keys(headers) as Name[]) {
    const found = headers[name]
      .map((names) => words.flatMap((word, index) => (names.includes(word) ? [index] : [])))
      .find(({ length }) => length > 0);
    if (found && found.length > 1) {
      const twins = found.map((index) => cells[index]).join(', ');
      throw new InputError(
        atLine(line, t(`不知该用哪一列：${twins}`, `More than one column could be meant: ${twins}`)),
      );
    }
    if (found) columns[name] = found[0];
  }
  return columns;
}

export const atLine = (line: number, cause: Phrase): Phrase => labelled(t(`第 ${line} 行`, `line ${line}`), cause);

/** One bad row refuses the file, and every bad row is named. */
export function refuseIfAny(problems: readonly Phrase[]): void {
  if (problems.length === 0) return;
  throw new InputError(
    joined(
      [...problems, t(`${problems.length} 处有误；未发送任何内容`, `${problems.length} to mend; nothing was sent`)],
      '\n',
    ),
  );
}

export const isTotalsLabel = (cell: string): boolean =>
  /^(合计|合計|总计|總計|总额|共计|汇总|小计|(grand|sub)?totals?|sum)(金额)?$/.test(headerWord(cell));
export const isSubtotalLabel = (cell: string): boolean => /^(小计|subtotal)/.test(headerWord(cell));
