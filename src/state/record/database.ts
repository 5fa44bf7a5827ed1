// The one import of the SQLite driver. Its API is that of node:sqlite, which can take its place from Node 22 on.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import type * as Driver from '@photostructure/sqlite';
import { errorCode } from '../../domain/errors.ts';

export type Value = string | number | null;

/** A row's content as JSON, and the checksum that shows whether it is still what was written. */
export interface Stored {
  body: string;
  crc: number;
}

/** A record that can be queried: the live one, a backup, or one that is being built. */
export interface Sql {
  all<Row>(sql: string, ...values: Value[]): Row[];
  /** For a query that selects `body` and `crc`. */
  bodies<Body>(sql: string, ...values: Value[]): Body[];
  execute(sql: string, ...values: Value[]): void;
}

export class Corrupt extends Error {}

export const isSound = ({ body, crc }: Stored): boolean => typeof body === 'string' && crc32(body) === crc;

export function withChecksum(content: unknown): Stored {
  const body = JSON.stringify(content);
  return { body, crc: crc32(body) };
}

export const sqliteCodes = { busy: 5, readOnly: 8, full: 13, cannotOpen: 14, rule: 19 };

export const sqliteCodeOf = (error: unknown): number => Number((error as { errcode?: number })?.errcode ?? 0) & 0xff;

/** By its words, as the driver gives a failed query no code. */
export const isCorruption = (error: unknown): boolean =>
  error instanceof Corrupt ||
  (errorCode(error) === 'ERR_SQLITE_ERROR' &&
    /malformed|not a database|no such (table|column|index)|unsupported file format/.test(String(error)));

/** Loaded on first use: many commands never open the record. */
const driver = () => createRequire(import.meta.url)('@photostructure/sqlite') as typeof Driver;

/** A reader waits for a commit, and a commit for the readers. */
const readWaitMs = 10_000;
/** 256 MB. Others may write between two steps of a copy, which then begins again. */
const pagesPerStep = 65_536;

export class Database implements Sql {
  private readonly connection: Driver.DatabaseSyncInstance;
  private readonly statements = new Map<string, Driver.StatementSyncInstance>();

  /** The file must exist: opening never makes a blank one. */
  constructor(
    readonly path: string,
    mode: 'ro' | 'rw' = 'rw',
  ) {
    this.connection = new (driver().DatabaseSync)(`${pathToFileURL(path).href}?mode=${mode}`, { timeout: readWaitMs });
  }

  get isInTransaction(): boolean {
    return this.connection.isTransaction;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  bodies<Body>(sql: string, ...values: Value[]): Body[] {
    return this.all<Stored>(sql, ...values).map((row) => {
      if (!isSound(row)) throw new Corrupt('a row does not match its checksum');
      return JSON.parse(row.body);
    });
  }

  execute(sql: string, ...values: Value[]): void {
    this.prepared(sql).run(...values);
  }

  exec(script: string): void {
    this.connection.exec(script);
  }

  pragma(name: string): number {
    return Number(Object.values(this.all<object>(`PRAGMA ${name}`)[0] ?? {})[0]);
  }

  /** False while another process is writing. It does not wait, so that the caller's screen goes on. */
  tryToBegin(): boolean {
    this.exec('PRAGMA busy_timeout = 0');
    try {
      this.exec('BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      if (sqliteCodeOf(error) === sqliteCodes.busy) return false;
      throw error;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${readWaitMs}`);
    }
  }

  /** Ends the transaction that has begun: all of `work`, or none. */
  commit<T>(work: () => T): T {
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      if (this.isInTransaction) this.exec('ROLLBACK');
    }
  }

  /** Page for page, as it is at one moment. */
  async copyTo(path: string): Promise<void> {
    await driver().backup(this.connection, path, { rate: pagesPerStep });
  }

  /** The driver lets go of the file only once its statements have been collected. It holds no lock meanwhile. */
  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private prepared(sql: string): Driver.StatementSyncInstance {
    if (!this.statements.has(sql)) this.statements.set(sql, this.connection.prepare(sql));
    return this.statements.get(sql) as Driver.StatementSyncInstance;
  }
}

export async function withDatabase<T>(path: string, use: (db: Database) => T, mode?: 'ro'): Promise<Awaited<T>> {
  const db = new Database(path, mode);
  try {
    return await use(db);
  } finally {
    db.close();
  }
}
