// The older paging calls: a POST with `wheres` and `page`, answered with `{list, total}`.
import type { Id } from '../../domain/ids.ts';
import type { Page, PageRequest } from '../../domain/paging.ts';
import { displayTime, type Range } from '../../domain/time.ts';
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

const legacyPaged = <Row>(item: wire.Schema<Row>): wire.Schema<Page<Row>> =>
  wire.mapped(wire.row({ list: wire.maybe(wire.array(item)), total: wire.number }), ({ list, total }) => ({
    rows: list ?? [],
    total,
  }));

export interface LegacyQuery {
  wheres?: readonly (readonly Where[])[];
  /** More fields for the body, such as `UserId`. */
  body?: Record<string, unknown>;
}

/** Reads a page of `Module/Call`. */
export const legacyList = <Row>(
  client: Client,
  path: string,
  item: wire.Schema<Row>,
  { wheres = [], body }: LegacyQuery,
  page: PageRequest,
): Promise<Page<Row>> =>
  client.search(path, legacyPaged(item), {
    body: {
      moduleName: path.split('/')[0],
      wheres: JSON.stringify(wheres.flat()),
      page: { pageIndex: page.index, pageSize: page.size },
      ...body,
    },
  });

/** `UserId` in these calls is the operator's id. */
export const byOperator = (operator: Id) => ({ UserId: wire.idNumber(operator) });

/** "None" comes as 0, as empty text or as null. */
export const idOrNone = wire.mapped(wire.maybe(wire.id), (id) => (id === '0' ? null : id));
