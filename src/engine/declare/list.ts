import { existing } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { findRow, type Page, type PageRequest, pageOf } from '../../domain/paging.ts';
import type { Preset } from '../../domain/ranges.ts';
import type { Slot } from '../../domain/unreadable.ts';
import type { Cue } from '../../state/store.ts';
import { joined, type Phrase } from '../../text/phrase.ts';
import type { AnyEditor, AnyValues } from '../edit/editor.ts';
import type { Session } from '../session.ts';
import type { Action } from './action.ts';
import type { Column } from './columns.ts';
import type { Draft } from './fields.ts';
import { type Fields, type Form, fieldEntries, parseForm } from './form.ts';
import type { Verb } from './verb.ts';

/** A change to a row that stays on this side until an action sends it. It survives reloads. */
export interface Revision<Row, Values = unknown> {
  label: Phrase;
  key: string;
  form: Form<Values>;
  draft(row: Row): Draft;
  apply(row: Row, values: Values): Row;
}

/** An editor that is reached from a list: by a key on its screen, and by verbs of its noun. */
export interface ListEditor<Row> {
  key?: string;
  label?: Phrase;
  /** A function makes the editor of a row. */
  editor: AnyEditor | ((row: Row) => AnyEditor);
  /** These become a verb's flags. */
  fields?: Fields<AnyValues>;
  verbs?: readonly Verb[];
  /** Why it cannot be opened on this row. */
  unavailable?(row: Row): Phrase | undefined;
}

/** A table of the server's. Its screen, keys, command, flags and exports all come from this. */
export interface List<Row, Filter = unknown> {
  title: Phrase;
  /** What a reader must know about these rows; it is shown with them. */
  note?: Phrase;
  /** The subcommand that prints it. */
  verb?: Verb;
  filters: Fields<Filter>;
  /** The filter that takes the player of `--user`, or whom the screen was opened for, where that is not `user`. */
  playerFilter?: string;
  /** Where its range is optional: the one that it keeps to under this filter, if none is given. */
  usualRange?(filter: Filter): Preset | undefined;
  columns: readonly Column<Row>[];
  fetch(session: Session, filter: Filter, page: PageRequest): Promise<Page<Row>>;
  pageSize?: number;
  /** Under a filter for which this compares two rows by age, the console shows the oldest first. */
  ageOrder?(filter: Filter): ((a: Row, b: Row) => number) | undefined;
  /** By column: the ranks that differ under this filter. */
  ranks?(filter: Filter): Record<string, number>;
  /** The columns that are most often copied. */
  copies?: readonly string[];
  /** The cursor and marks follow this. Without it, a row is known by its contents. */
  id?(row: Row): string;
  /** The player that a row is about. */
  player?(row: Row): Id | undefined;
  /** For `--user`, where a row has an account number that is only taken for a player's id. */
  whose?(row: Row): Id | undefined;
  /** Why a row cannot be marked or revised. A list without this has no marks. */
  unmarkable?(row: Row): Phrase | undefined;
  actions?: readonly Action<Row>[];
  editors?: readonly ListEditor<Row>[];
  /** The row that a verb's argument names. Without it, the list is searched for that `id`. */
  find?(session: Session, typed: string): Promise<Row>;
  /** What an expanded row shows below its fields: a stored image, and rich text in place of this column's markup. */
  preview?: { image?(row: Row): string; html?: string };
  revision?: Revision<Row>;
  /** Reloads whenever the pending queues change. */
  live?: boolean;
  /** Reloads when this fires, and polls nothing. */
  cue?(session: Session): Cue;
  /** The queue that it shows. If a reading of that may be short, or it is sorted otherwise, the screen says so. */
  queue?: string;
  /** Its rows are in our own record, so it needs no server. */
  local?: boolean;
}

export const defineList = <Row, Filter>(list: List<Row, Filter>): List<Row, Filter> => list;

/** The range that the list stops at, if it has one and nobody chose it. */
export function defaultRangeOf<Row, Filter>(list: List<Row, Filter>, draft: Draft, filter: Filter): Preset | undefined {
  const [name = '', range] = fieldEntries(list.filters).find(([, { kind, flag }]) => kind === 'range' && !flag) ?? [];
  if (!range || draft[name]?.trim()) return undefined;
  return range.optional ? list.usualRange?.(filter) : range.fallback;
}

export async function findIn<Row, Filter>(session: Session, list: List<Row, Filter>, typed: string): Promise<Row> {
  if (list.find) return list.find(session, typed);
  const id = parseId(typed);
  const filter = parseForm({ fields: list.filters }, {}, session.now());
  const row = await findRow(
    (page) => list.fetch(session, filter, page),
    (each) => list.id?.(each) === id,
  );
  return existing(row, joined([list.title, id]));
}

/** Rows that were worked out on this side, and why they may not be all. */
export type Gathered<Row> = { slots: Slot<Row>[] } & Pick<Page<Row>, 'caveat'>;

/** A `fetch` for rows that are worked out on this side. The pages of one query share one load. */
export function computed<Row, Filter extends object>(
  load: (session: Session, filter: Filter) => Promise<Slot<Row>[] | Gathered<Row>>,
): List<Row, Filter>['fetch'] {
  const loads = new WeakMap<Filter, ReturnType<typeof load>>();
  return async (session, filter, page) => {
    const rows = loads.get(filter) ?? load(session, filter);
    loads.set(filter, rows);
    const found = await rows;
    return Array.isArray(found) ? pageOf(found, page) : { ...pageOf(found.slots, page), caveat: found.caveat };
  };
}
