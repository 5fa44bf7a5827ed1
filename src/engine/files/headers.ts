// Which column is which: by the words that people head them with, unless `--columns` says.
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { atLine, type SheetRow } from './sheet.ts';

/** The headers that name each column, best first. */
export type Headers<Name extends string> = Record<Name, readonly (readonly string[])[]>;

export type Columns<Name extends string> = Partial<Record<Name, number>>;

/** The header that was given for a column; an empty one leaves the column out. */
export type Chosen<Name extends string> = Partial<Record<Name, string>>;

const plain = (cell: string) =>
  cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');

const unquoted = (cell: string) => plain(cell).replace(/^=?["'`]|["']$/g, '');

/** No header is longer, and unclosed brackets would take the square of their number. */
const longestHeader = 200;

export const headerWord = (cell: string): string =>
  plain(cell.trim().slice(0, longestHeader)).replace(
    /[([【].*?[)\]】]|(?:^(?:utc|gmt)|(?:utc|gmt)(?![a-z]))[-+\d:]*|\p{P}/gu,
    '',
  );

/** What stands beside the word: `元` in `金额（元）`, `%` in `金额%`. */
export const headerNotes = (cell: string): string[] =>
  [...plain(cell).matchAll(/[([【](.*?)[)\]】]|[%‰]/gu)].map(([whole, note]) => note ?? whole);

export const playerHeaders = [
  'userid',
  'uid',
  'playerid',
  'memberid',
  '用户id',
  '玩家id',
  '会员id',
  '用户编号',
  '玩家编号',
];

export const isTotalsLabel = (cell: string): boolean =>
  /[计計总總sｓtｔ]/i.test(cell) &&
  /^(合计|合計|总计|總計|总额|共计|汇总|小计|(grand|sub)?totals?|sum)(金额)?$/.test(headerWord(cell));
export const isSubtotalLabel = (cell: string): boolean => /^(小计|subtotal)/.test(headerWord(cell));

/** Reads `amount=奖金,user=账号`. */
export function parseChosen<Name extends string>(typed: string | undefined, names: readonly Name[]): Chosen<Name> {
  const pairs = typed?.split(/[,，](?=[^,，]*[=＝])/) ?? [];
  return Object.fromEntries(
    pairs.map((pair) => {
      const [, key = '', header] = /^(.*?)[=＝](.*)$/s.exec(pair) ?? [];
      const name = names.find((each) => each === plain(key).replace(/^(userid|player)$/, 'user'));
      if (name && header !== undefined) return [name, header.trim()];
      throw new InputError(
        t(
          `--columns 的写法是 名称=表头，名称可用 ${names.join('、')}：${pair}`,
          `--columns takes name=HEADER, where name is one of ${names.join(', ')}: ${pair}`,
        ),
      );
    }),
  ) as Chosen<Name>;
}

const placesOf = (texts: readonly string[], wanted: readonly string[]) =>
  texts.flatMap((text, index) => (wanted.includes(text) ? [index] : []));

function candidatesIn(
  cells: readonly string[],
  words: readonly string[],
  tiers: readonly (readonly string[])[],
  chosen: string | undefined,
) {
  if (chosen === '') return [];
  if (chosen === undefined) return tiers.map((tier) => placesOf(words, tier));
  return [cells.map(unquoted), words].map((texts) => placesOf(texts, [unquoted(chosen)]));
}

/** For each name, the columns whose header suits it best. */
export function bestColumns<Name extends string>(
  { cells }: SheetRow,
  headers: Headers<Name>,
  chosen: Chosen<Name>,
): Map<Name, number[]> {
  const words = cells.map(headerWord);
  const names = Object.keys(headers) as Name[];
  const best = (name: Name) =>
    candidatesIn(cells, words, headers[name], chosen[name]).find(({ length }) => length > 0) ?? [];
  const taken = new Set(names.flatMap((name) => (chosen[name] ? best(name) : [])));
  return new Map(names.map((name) => [name, best(name).filter((index) => chosen[name] || !taken.has(index))]));
}

export function cannotTell(row: SheetRow, name: string, columns: readonly number[]): InputError {
  const titles = columns.map((index) => row.cells[index]?.trim());
  const [all, flag] = [titles.join(', '), `--columns ${name}=${titles[0]}`];
  return new InputError(
    atLine(
      row.line,
      t(
        `不知该用哪一列：${all}。请指明，如 ${flag}`,
        `More than one column could be meant: ${all}. Say which, as with ${flag}`,
      ),
    ),
  );
}
