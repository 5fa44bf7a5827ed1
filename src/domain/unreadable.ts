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
  ) {}

  get label(): Text {
    const player = this.userId && t(`玩家 ${this.userId}`, `player ${this.userId}`);
    return joined([this.id ?? (player || t('无编号', 'no id')), `(${this.fields.join(', ')})`]);
  }

  mayBe(id: Id): boolean {
    return this.id === null || this.id === id;
  }
}

const mostNamed = 20;

export function describeUnreadable(rows: readonly UnreadableRow[]): Text {
  const count = rows.length;
  const names = joined([...rows.slice(0, mostNamed).map(({ label }) => label), count > mostNamed && '…'], ', ');
  return t(`${count} 条无法读取，不能处理：${names.zh}`, `${count} unreadable, and not to be acted on: ${names.en}`);
}

/** For work whose answer would be wrong without these rows. */
export class UnreadableRowsError extends TransportError {
  constructor(
    readonly rows: readonly UnreadableRow[],
    readonly readable?: readonly unknown[],
  ) {
    super(describeUnreadable(rows), 'unreadable');
  }
}

/** The rows of an unpaged list, for showing: the unreadable ones come first. `list` must be the call itself. */
export const asFarAsRead = <Row>(list: Promise<Row[]>): Promise<(Row | UnreadableRow)[]> =>
  list.catch((error) => {
    if (error instanceof UnreadableRowsError && error.readable) return [...error.rows, ...(error.readable as Row[])];
    throw error;
  });
