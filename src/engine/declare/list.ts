import type { Id } from '../../domain/ids.ts';
import { type Page, type PageRequest, pageOf } from '../../domain/paging.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Action } from './action.ts';
import type { Column } from './columns.ts';
import type { Draft } from './fields.ts';
import type { Fields, Form } from './form.ts';

/** A change to a row that stays on this side until an action sends it. It survives reloads. */
export interface Revision<Row, Values = unknown> {
  label: Phrase;
  key: string;
  form: Form<Values>;
  draft(row: Row): Draft;
  apply(row: Row, values: Values): Row;
}

/** A table of the server's. Its screen, keys, command, flags and exports all come from this. */
export interface List<Row, Filter = unknown> {
  title: Phrase;
  /** What a reader must know about these rows; it is shown with them. */
  note?: Phrase;
  filters: Fields<Filter>;
  columns: readonly Column<Row>[];
  fetch(session: Session, filter: Filter, page: PageRequest): Promise<Page<Row>>;
  pageSize?: number;
  /** The cursor and marks follow this. Without it, a row is known by its contents. */
  id?(row: Row): string;
  /** The player that a row is about. */
  player?(row: Row): Id | undefined;
  /** Why a row cannot be marked or revised. A list without this has no marks. */
  unmarkable?(row: Row): Phrase | undefined;
  actions?: readonly Action<Row>[];
  revision?: Revision<Row>;
  /** Reloads whenever the pending queues change. */
  live?: boolean;
  /** The queue that it shows: if a reading of that may be short, the screen says so. */
  queue?: string;
  /** Its rows are in our own record, so it needs no server. */
  local?: boolean;
}

export const defineList = <Row, Filter>(list: List<Row, Filter>): List<Row, Filter> => list;

/** A `fetch` for rows that are worked out on this side. The pages of one query share one load. */
export function computed<Row, Filter extends object>(
  load: (session: Session, filter: Filter) => Promise<Row[]>,
): List<Row, Filter>['fetch'] {
  const loads = new WeakMap<Filter, Promise<Row[]>>();
  return async (session, filter, page) => {
    const rows = loads.get(filter) ?? load(session, filter);
    loads.set(filter, rows);
    return pageOf(await rows, page);
  };
}
