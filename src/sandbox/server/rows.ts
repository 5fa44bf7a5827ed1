// Turning table rows into replies.
import type { Row, Value } from '../world/database.ts';
import { beijingOffset, day, Refusal, type World } from '../world/world.ts';
import type { BoundRequest } from './area.ts';
import type { Values } from './binding.ts';

export const yuan = (cents: number): number => Math.round(cents * 10) / 1000;

export const wallTime = (time: number | null | undefined): string =>
  time == null ? '0001-01-01T00:00:00' : new Date(time + beijingOffset).toISOString().slice(0, 19);

const conversions = {
  money: (value: Value) => yuan(Number(value)),
  time: (value: Value) => wallTime(value as number | null),
  bool: (value: Value) => (value === null ? null : Boolean(value)),
  hidden: () => undefined,
};

/** Makes a function that converts the named columns for the wire and passes the rest as they are. */
export function shape(columns: Record<string, keyof typeof conversions>) {
  const entries = Object.entries(columns);
  return (row: Row): Record<string, unknown> => {
    const shaped: Record<string, unknown> = { ...row };
    for (const [name, kind] of entries) shaped[name] = conversions[kind](row[name] ?? null);
    return shaped;
  };
}

/** SQL conditions, each with one `?`. One whose value is undefined is left out. */
export type Conditions = Record<string, Value | undefined>;

export function where(conditions: Conditions): { sql: string; values: Value[] } {
  const used = Object.entries(conditions).filter((entry): entry is [string, Value] => entry[1] !== undefined);
  return { sql: `WHERE ${used.map(([sql]) => sql).join(' AND ') || 1}`, values: used.map(([, value]) => value) };
}

/** One figure, such as `sum(stake)`, over the rows that meet the conditions. */
export function aggregate({ db }: World, figure: string, from: string, conditions: Conditions): number {
  const { sql, values } = where(conditions);
  return db.number(`SELECT ${figure} FROM ${from} ${sql}`, ...values);
}

/** `sdate` and `edate` on a time column. The end includes its whole second. */
export function inRange(column: string, query: Values): Conditions {
  const end = query.date('edate');
  return { [`${column} >= ?`]: query.date('sdate'), [`${column} <= ?`]: end === undefined ? end : end + 999 };
}

export function checkRangeLength({ world, query }: BoundRequest): void {
  const length = (query.date('edate') ?? 0) - (query.date('sdate') ?? 0);
  if (length > world.quirks.maxRangeDays * day) throw new Refusal(`查询范围不能超过${world.quirks.maxRangeDays}天`);
}

export interface Selection {
  select?: string;
  from: string;
  conditions?: Conditions;
  order: string;
  present(row: Row): unknown;
}

/** The size that is served, of a page that can exist. */
export function servedSize({ quirks }: World, index: number, askedSize: number): number {
  if (index < 1 || askedSize < 1) throw new Refusal('页码和每页条数必须大于0');
  return Math.min(askedSize, quirks.maxPageSize);
}

export function selectPage(world: World, selection: Selection, index: number, askedSize: number) {
  const size = servedSize(world, index, askedSize);
  const { select = '*', from, conditions = {}, order, present } = selection;
  const { sql, values } = where(conditions);
  const rows = world.db.all(
    `SELECT ${select} FROM ${from} ${sql} ORDER BY ${order} LIMIT ? OFFSET ?`,
    ...values,
    size,
    world.quirks.ignoresPageIndex ? 0 : (index - 1) * size,
  );
  return { data: rows.map(present), rows: aggregate(world, 'count(*)', from, conditions) };
}

/** The reply to a list call whose path ends in `{pageindex}/{pagesize}`. */
export const pageReply = ({ world, path }: BoundRequest, selection: Selection) =>
  selectPage(world, selection, path.int('pageindex'), path.int('pagesize'));
