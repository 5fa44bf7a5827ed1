// The older paging calls: a POST with `wheres` and `page`, answered with `{list, total}`.
import { RefusedError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Page, PageRequest } from '../../domain/paging.ts';
import { displayTime, type Range } from '../../domain/time.ts';
import { t } from '../../text/phrase.ts';
import type { Client } from './client.ts';
import * as wire from './wire.ts';

/** One condition. Its value travels as data, never inside an expression. */
export interface Where {
  name: string;
  value: string;
  displayType: 'equal' | 'like' | 'thanorequal' | 'lessorequal' | 'selectList';
}

const condition =
  (displayType: Where['displayType']) =>
  (name: string, value: string | number | undefined): Where[] =>
    value === undefined || value === '' ? [] : [{ name, value: String(value), displayType }];

/** Each maker gives no condition for an empty value. */
export const where = {
  equal: condition('equal'),
  like: condition('like'),
  oneOf: (name: string, values: readonly (string | number)[]) => condition('selectList')(name, values.join(',')),
  within: (name: string, range: Range | undefined): Where[] => [
    ...condition('thanorequal')(name, range && displayTime(range.from)),
    ...condition('lessorequal')(name, range && displayTime(range.to)),
  ],
};

export const legacyPaged = <Row>(item: wire.Schema<Row>): wire.Schema<Page<Row>> =>
  wire.prepared(
    (input) => input && { list: wire.fieldOf(input, 'list') ?? [], total: wire.fieldOf(input, 'total') },
    wire.paged(item, { listName: 'list', totalName: 'total', essential: ['MId', 'MBalance'] }),
  );

interface LegacyQuery {
  wheres?: readonly (readonly Where[])[];
  /** More fields for the body, such as `UserId`. */
  body?: Record<string, unknown>;
}

export const legacyBody = (path: string, wheres: readonly (readonly Where[])[], page: PageRequest) => ({
  moduleName: path.split('/')[0],
  wheres: JSON.stringify(wheres.flat()),
  page: { pageIndex: page.index, pageSize: page.size },
});

const matchingNothing: Partial<Record<Where['displayType'], string>> = {
  equal: '2147483647',
  selectList: '2147483647',
  like: 'lotdesk-no-such-text',
  thanorequal: '2099-01-01 00:00:00',
};

/** By sign-in, then by call and field. */
const ignoredFields = new WeakMap<object, Map<string, boolean>>();

/** A page cannot show that a filter was applied, so we ask, once, for what no row has. */
async function isIgnored(client: Client, path: string, { name, displayType }: Where, more?: object): Promise<boolean> {
  const value = matchingNothing[displayType];
  if (!value) return false;
  const known = ignoredFields.get(client.options.tokens) ?? new Map<string, boolean>();
  ignoredFields.set(client.options.tokens, known);
  const key = `${path} ${name}`;
  if (!known.has(key)) {
    const body = { ...legacyBody(path, [[{ name, displayType, value }]], { index: 1, size: 1 }), ...more };
    const found = await client.search(path, legacyPaged(wire.anything), { body }).catch((error) => {
      // It has read the condition that it objects to.
      if (!(error instanceof RefusedError) || error.fate === 'open') throw error;
    });
    known.set(key, Boolean(found?.total));
  }
  return known.get(key) ?? false;
}

/** Reads a page of `Module/Call`. */
export async function legacyList<Row>(
  client: Client,
  path: string,
  item: wire.Schema<Row>,
  { wheres = [], body }: LegacyQuery,
  page: PageRequest,
): Promise<Page<Row>> {
  const found = await client.search(path, legacyPaged(item), { body: { ...legacyBody(path, wheres, page), ...body } });
  const used = found.total > 0 ? wheres.flat() : [];
  const verdicts = await Promise.all(used.map((one) => isIgnored(client, path, one, body)));
  const ignored = used.flatMap(({ name }, index) => (verdicts[index] ? name : [])).join(', ');
  if (!ignored) return found;
  const caveat = t(
    `服务器不理会筛选条件（${ignored}）：所列记录和条数未按它筛选，合计不显示`,
    `The server ignores the filter (${ignored}): the rows and their count are not narrowed by it, and no totals are shown`,
  );
  return { ...found, caveat };
}

/** `UserId` in these calls is the operator's id. */
export const byOperator = (operator: Id) => ({ UserId: wire.idNumber(operator) });

/** "None" comes as 0, as empty text or as null. */
export const idOrNone = wire.mapped(wire.maybe(wire.id), (id) => (id === '0' ? null : id));
