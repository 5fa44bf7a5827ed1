import { rmSync } from 'node:fs';
import sqlite, { type Statement } from 'node-sqlite3-wasm';

/** An integer column: a bigint when it passes 2^53. */
export type Long = number | bigint;
export type Value = Long | string | boolean | Uint8Array | null;
export type Row = Record<string, Value>;

/** SQLite with cached statements. Amounts are whole cents and times are Unix milliseconds. */
export class Database {
  private readonly connection: sqlite.Database;
  private readonly statements = new Map<string, Statement>();

  /** Without a path it lives in memory. The caller must be the file's only user. */
  constructor(path?: string) {
    // A killed owner leaves this folder behind.
    if (path) rmSync(`${path}.lock`, { recursive: true, force: true });
    this.connection = new sqlite.Database(path);
    this.connection.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  all<T = Row>(sql: string, ...values: Value[]): T[] {
    return this.using(sql, (statement) => statement.all(values)) as T[];
  }

  get<T = Row>(sql: string, ...values: Value[]): T | undefined {
    return this.all<T>(sql, ...values)[0];
  }

  /** The first column of the first row, or 0. */
  number(sql: string, ...values: Value[]): number {
    return Number(Object.values(this.get(sql, ...values) ?? {})[0] ?? 0);
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.using(sql, (statement) => statement.run(values)).changes;
  }

  /** Returns the new row's id. */
  insert(table: string, row: Row): Long {
    const names = Object.keys(row);
    const sql = `INSERT INTO ${table} (${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})`;
    return this.using(sql, (statement) => statement.run(Object.values(row))).lastInsertRowid;
  }

  update(table: string, id: Long, changes: Row): boolean {
    const assignments = Object.keys(changes).map((name) => `${name} = ?`);
    return this.run(`UPDATE ${table} SET ${assignments.join(', ')} WHERE id = ?`, ...Object.values(changes), id) > 0;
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
    for (const statement of this.statements.values()) statement.finalize();
    this.connection.close();
  }

  private using<T>(sql: string, use: (statement: Statement) => T): T {
    // A statement that failed reports its error again at the next use, so it is not put back.
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.delete(sql);
    const result = use(statement);
    this.statements.set(sql, statement);
    return result;
  }
}
