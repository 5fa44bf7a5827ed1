// Rows that the server sent and we cannot read. They are counted and named, and never acted on.
import { joined, type Text, t } from '../text/phrase.ts';
import { TransportError } from './errors.ts';
import type { Id } from './ids.ts';

export class UnreadableRow {
  constructor(
    /** The fields at fault. */
    readonly fields: readonly string[],
    /** These three are null where they are absent or unreadable too. */
    readonly id: Id | null,
    readonly userId: Id | null,
    readonly state: number | null,
    /** The name of a setting. */
    readonly key: string | null = null,
  ) {}

  get label(): Text {
    const player = this.userId && t(`玩家 ${this.userId}`, `player ${this.userId}`);
    return joined([
      this.id ?? this.key ?? (player || t('无编号', 'no id')),
      this.id && this.key,
      `(${this.fields.join(', ')})`,
    ]);
  }

  mayBe(id: Id): boolean {
    return this.id === null || this.id === id;
  }
}

const mostNamed = 20;

/** For a line that has no room for their names. */
export const countUnreadable = ({ length }: readonly UnreadableRow[]): Text =>
  t(`${length} 条无法读取`, `${length} unreadable`);

export function describeUnreadable(rows: readonly UnreadableRow[]): Text {
  const count = rows.length;
  const names = joined([...rows.slice(0, mostNamed).map(({ label }) => label), count > mostNamed && '…'], ', ');
  return t(`${count} 条无法读取，不能处理：${names.zh}`, `${count} unreadable, and not to be acted on: ${names.en}`);
}

export type Slot<Row> = Row | UnreadableRow;

export const isUnreadable = (slot: unknown): slot is UnreadableRow => slot instanceof UnreadableRow;

export const readable = <Row>(slots: readonly Slot<Row>[]): Row[] =>
  slots.filter((slot): slot is Row => !isUnreadable(slot));

/** For work whose answer would be wrong without these rows. */
export class UnreadableRowsError extends TransportError {
  constructor(
    readonly rows: readonly UnreadableRow[],
    /** The whole list, in the server's order. */
    readonly slots?: readonly unknown[],
  ) {
    super(describeUnreadable(rows), 'unreadable');
  }
}

/** An unpaged list is refused for one bad row, so that no caller drops it unawares. `asFarAsRead` undoes that. */
export function allOrNone<Row>(slots: readonly Slot<Row>[]): Row[] {
  if (slots.some(isUnreadable)) throw new UnreadableRowsError(slots.filter(isUnreadable), slots);
  return slots as Row[];
}

/** An unpaged list with its unreadable rows in their places. `list` must be the call itself, or come from `mapRows`. */
export const asFarAsRead = <Row>(list: Promise<readonly Row[]>): Promise<Slot<Row>[]> =>
  list.then(
    (rows) => [...rows],
    (error) => {
      if (error instanceof UnreadableRowsError && error.slots) return [...(error.slots as Slot<Row>[])];
      throw error;
    },
  );

/** For a choice among rows, where one that cannot be read is simply not offered. */
export const readableOf = async <Row>(list: Promise<readonly Row[]>): Promise<Row[]> =>
  readable(await asFarAsRead(list));

export const mapRows = async <Row, Changed>(
  list: Promise<Row[]>,
  change: (row: Row, place: number) => Changed,
): Promise<Changed[]> =>
  allOrNone((await asFarAsRead(list)).map((slot, place) => (isUnreadable(slot) ? slot : change(slot, place))));

/** It throws if the row may be one that could not be read. */
export async function findAmong<Row>(list: Promise<Row[]>, isWanted: (row: Row) => boolean): Promise<Row | undefined> {
  const slots = await asFarAsRead(list);
  return readable(slots).find(isWanted) ?? allOrNone(slots).find(isWanted);
}

/** On a row: the fields that were left empty because they could not be read. It survives a spread, and is in no JSON. */
export const blanked = Symbol('blanked');

export const blankedIn = (row: unknown): string[] => (row as { [blanked]?: string[] } | null)?.[blanked] ?? [];

function* partsOf(value: unknown): Generator<object> {
  if (typeof value !== 'object' || value === null) return;
  yield value;
  for (const [name, part] of Object.entries(value)) if (name !== 'wire') yield* partsOf(part);
}

/** The unreadable rows anywhere in what an editor has read. */
export const unreadableIn = (stored: unknown): UnreadableRow[] => [...partsOf(stored)].filter(isUnreadable);

/** The rows in it that have lost a cell. */
export const incompleteIn = (stored: unknown): UnreadableRow[] =>
  [...partsOf(stored)]
    .filter((row) => blankedIn(row).length > 0)
    .map((row: { id?: Id }) => new UnreadableRow(blankedIn(row), row.id ?? null, null, null));
