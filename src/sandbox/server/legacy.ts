// The older paging calls: `wheres` and `page` in the body, `{list, total}` in the reply.
import type { Value } from '../world/database.ts';
import { beijingOffset, Refusal, type World } from '../world/world.ts';
import type { Admin, BoundRequest } from './area.ts';
import type { Values } from './binding.ts';
import { type Conditions, type Selection, selectPage } from './rows.ts';

/** The names that `wheres` may use, each with the SQL that it stands for. */
export type Searchable = Record<string, { sql: string; kind: 'text' | 'integer' | 'time' }>;

const namesGame = (field: string) => /lotteryid$/i.test(field);

/** Zero is no game. */
export const storedGameId = ({ quirks }: World, id: number): number => id && (id - quirks.legacyGameIdsFrom || -1);

const withLegacyGameIds = ({ quirks }: World, row: object) =>
  Object.fromEntries(
    Object.entries(row).map(([field, value]) => [
      field,
      namesGame(field) && value ? value + quirks.legacyGameIdsFrom : value,
    ]),
  );

const badFilter = (detail: string) => new Refusal(`查询条件不正确：${detail}`);

function itemsOf(wheres: string): Record<string, unknown>[] {
  try {
    const items = JSON.parse(wheres || '[]');
    if (Array.isArray(items) && items.every((item) => typeof item?.value === 'string')) return items;
  } catch {}
  throw badFilter('wheres');
}

function typed(text: string, kind: Searchable[string]['kind']): Value {
  if (kind === 'text') return text;
  if (kind === 'integer' && /^-?\d{1,19}$/.test(text)) return BigInt(text);
  const wall = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/.test(text) && Date.parse(`${text.replace(' ', 'T')}Z`);
  if (kind === 'time' && wall) return wall - beijingOffset;
  throw badFilter(text);
}

/** The body's `wheres` as SQL conditions. An unknown name or comparison is refused. */
export function legacyConditions({ body, world }: BoundRequest, searchable: Searchable): Conditions {
  const conditions: Conditions = {};
  if (world.quirks.ignoresWheres) return conditions;
  for (const { name, value, displayType } of itemsOf(body.string('wheres'))) {
    const column = Object.entries(searchable).find(([key]) => key.toLowerCase() === String(name).toLowerCase())?.[1];
    if (!column) throw badFilter(String(name));
    const { sql, kind } = column;
    const text = String(namesGame(String(name)) ? storedGameId(world, Number(value)) : value);
    if (displayType === 'equal') conditions[`${sql} = ?`] = typed(text, kind);
    else if (displayType === 'like') conditions[`instr(lower(${sql}), lower(?)) > 0`] = text;
    else if (displayType === 'selectList') conditions[`instr(?, ',' || (${sql}) || ',') > 0`] = `,${text},`;
    else if (displayType === 'thanorequal') conditions[`${sql} >= ?`] = typed(text, kind);
    else if (displayType !== 'lessorequal') throw badFilter(String(displayType));
    // The end of a time range includes its whole second.
    else conditions[`${sql} <= ?`] = kind === 'time' ? Number(typed(text, kind)) + 999 : typed(text, kind);
  }
  return conditions;
}

/** The reply to a legacy paging call. Rows are numbered from 1 in `num`, across pages. */
export function legacyPageReply(request: BoundRequest, selection: Selection, searchable: Searchable = {}) {
  const page = request.body.object('page');
  const index = page.int('pageIndex') || 1;
  const size = Math.min(page.int('pageSize') || 50, request.world.quirks.maxPageSize);
  const conditions = { ...selection.conditions, ...legacyConditions(request, searchable) };
  const { data, rows } = selectPage(request.world, { ...selection, conditions }, index, size);
  return {
    list: data.map((row, at) => ({
      num: (index - 1) * size + at + 1,
      ...withLegacyGameIds(request.world, row as object),
    })),
    total: rows,
  };
}

/** `UserId` in the older calls must be the caller's own. */
export function checkOperator(values: Values, admin: Admin): void {
  if (values.long('UserId') !== admin.id) throw new Refusal('用户不正确');
}
