import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';

/** An integer column: a bigint when it passes 2^53. */
export type Long = number | bigint;
export type Value = Long | string | boolean | Uint8Array | null;
export type Row = Record<string, Value>;

/** The driver takes no boolean, and may bind a whole number as a real, which a text column would keep as "5.0". */
const bound = (value: Value) =>
  typeof value === 'boolean' || Number.isSafeInteger(value) ? BigInt(value as number | boolean) : (value ?? null);

const narrowed = (value: Value) =>
  typeof value === 'bigint' && Number.isSafeInteger(Number(value)) ? Number(value) : value;

function plain(row: Row): Row {
  const copy: Row = {};
  for (const name in row) copy[name] = narrowed(row[name] as Value);
  return copy;
}

/** SQLite with cached statements. Amounts are whole cents and times are Unix milliseconds. */
export class Database {
  private readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();

  /** Without a path it lives in memory. The caller must be the file's only user. */
  constructor(path = ':memory:') {
    this.connection = new DatabaseSync(path, { readBigInts: true });
    this.connection.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  all<T = Row>(sql: string, ...values: Value[]): T[] {
    return this.prepared(sql)
      .all(...values.map(bound))
      .map(plain) as T[];
  }

  get<T = Row>(sql: string, ...values: Value[]): T | undefined {
    return this.all<T>(sql, ...values)[0];
  }

  /** The first column of the first row, or 0. */
  number(sql: string, ...values: Value[]): number {
    return Number(Object.values(this.get(sql, ...values) ?? {})[0] ?? 0);
  }

  /** Returns how many rows changed. */
  execute(sql: string, ...values: Value[]): number {
    return Number(this.prepared(sql).run(...values.map(bound)).changes);
  }

  /** Returns the new row's id. */
  insert(table: string, row: Row): Long {
    const names = Object.keys(row);
    const sql = `INSERT INTO ${table} (${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})`;
    return narrowed(this.prepared(sql).run(...Object.values(row).map(bound)).lastInsertRowid) as Long;
  }

  update(table: string, id: Long, changes: Row): boolean {
    const assignments = Object.keys(changes).map((name) => `${name} = ?`);
    return (
      this.execute(`UPDATE ${table} SET ${assignments.join(', ')} WHERE id = ?`, ...Object.values(changes), id) > 0
    );
  }

  transaction<T>(work: () => T): T {
    this.exec('SAVEPOINT work');
    try {
      return work();
    } catch (error) {
      this.exec('ROLLBACK TO work');
      throw error;
    } finally {
      this.exec('RELEASE work');
    }
  }

  close(): void {
    this.connection.close();
  }

  private prepared(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
