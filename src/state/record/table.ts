import { type Sql, type Value, withChecksum } from './database.ts';

/** Who put a row in the record, and when, as ISO 8601. */
export interface Signed {
  operator: string;
  osUser: string;
  time: string;
}

/** Rows that were merged in stand after the record's own, whatever their time. */
export const byStoredTime = (a: { time: string }, b: { time: string }): number =>
  Date.parse(a.time) - Date.parse(b.time);

export function insertRow(record: Sql, table: string, columns: Record<string, Value | undefined>): void {
  const names = Object.keys(columns);
  record.execute(
    `INSERT INTO ${table} (${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})`,
    ...Object.values(columns).map((value) => value ?? null),
  );
}

/** A table of schema.ts. A row is kept whole as JSON; `columnsOf` gives the parts that it is looked up by. */
export class RecordTable<Row> {
  constructor(
    readonly name: string,
    protected readonly columnsOf: (row: Row) => Record<string, Value | undefined> = () => ({}),
  ) {}

  /** Oldest first. */
  where(record: Sql, condition: string, ...values: Value[]): Row[] {
    // The plus keeps SQLite from reading the whole table to spare itself a sort.
    return record.bodies(`SELECT body, crc FROM ${this.name} WHERE ${condition} ORDER BY +seq`, ...values);
  }

  all(record: Sql): Row[] {
    return this.where(record, 'true');
  }

  last(record: Sql): Row | undefined {
    return this.where(record, `seq = (SELECT max(seq) FROM ${this.name})`)[0];
  }

  /** Call it inside a transaction, as `remove`. */
  add(record: Sql, row: Row): void {
    insertRow(record, this.name, { ...this.columnsOf(row), ...withChecksum(row) });
  }

  remove(record: Sql, condition: string, ...values: Value[]): void {
    record.execute(`DELETE FROM ${this.name} WHERE ${condition}`, ...values);
  }
}

/** A table in which a row takes the place of any that has the same value in the column `key`. */
export class KeyedTable<Row> extends RecordTable<Row> {
  constructor(
    name: string,
    private readonly key: string,
    columnsOf: (row: Row) => Record<string, Value | undefined>,
  ) {
    super(name, columnsOf);
  }

  keyOf(row: Row): Value {
    return this.columnsOf(row)[this.key] ?? null;
  }

  find(record: Sql, key: Value): Row | undefined {
    return this.where(record, `${this.key} = ?`, key)[0];
  }

  /** Leaves a row that has its key as it is. Call it inside a transaction. */
  addIfNew(record: Sql, row: Row): void {
    if (!this.find(record, this.keyOf(row))) this.add(record, row);
  }

  /** Call it inside a transaction. */
  put(record: Sql, row: Row): void {
    this.remove(record, `${this.key} = ?`, this.keyOf(row));
    this.add(record, row);
  }
}
