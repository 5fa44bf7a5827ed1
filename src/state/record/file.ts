// record.db, as many processes and OS accounts share it.
import { closeSync, renameSync, statSync } from 'node:fs';
import { ExpectedError, errorCode, explain, explainFileError, GuardError } from '../../domain/errors.ts';
import { newReference } from '../../domain/reference.ts';
import { wallTime } from '../../domain/time.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { within } from '../lock.ts';
import { Database, isCorruption, type Sql, sqliteCodeOf, sqliteCodes, type Value, withDatabase } from './database.ts';
import { shutOutEarlierReleases } from './earlier-files.ts';
import { type RecordFolder, recordName } from './folder.ts';
import { beginDraft, isOutOfDate, migrateSchema } from './schema.ts';
import { RecordTable } from './table.ts';
import { damageIn } from './verify.ts';

/** `id` tells one record from another, and `server` is the name of the folder that it was made in. */
export const identity = new RecordTable<{ id: string; server: string }>('about');

const writeWaitMs = 10_000;

/** Why the record could not be read or written. */
interface Fault {
  isDamage: boolean;
  text: Phrase;
}

/** The file errors that SQLite's stand for. */
const fileErrors = {
  [sqliteCodes.full]: 'ENOSPC',
  [sqliteCodes.readOnly]: 'EACCES',
  [sqliteCodes.cannotOpen]: 'EACCES',
};

function faultOf(path: string, error: unknown): Fault {
  if (error instanceof ExpectedError) return { isDamage: false, text: error.text };
  if (isCorruption(error)) return { isDamage: true, text: explain(error) };
  const code = fileErrors[sqliteCodeOf(error)];
  const cause = explainFileError(path, code ? Object.assign(new Error(), { code }) : error);
  return { isDamage: false, text: joined([t('记录不可用：', 'The record cannot be used:'), cause]) };
}

/** A failure of the disk as a guard's: without the record, nothing is sent. Any other error stays what it is. */
export function asFailure(path: string, error: unknown): unknown {
  if (sqliteCodeOf(error) === sqliteCodes.rule)
    return new GuardError(labelled(t('记录不接受这次修改', 'The record refuses this change'), explain(error)));
  if (!errorCode(error) && !isCorruption(error)) return error;
  const { isDamage, text } = faultOf(path, error);
  return new GuardError(isDamage ? labelled(t(`${path} 已损坏`, `${path} is damaged`), text) : text);
}

/** Runs `work` while no other process makes, replaces or moves this folder's record. */
export async function exclusively<T>(folder: RecordFolder, work: () => Promise<T>, waitMs = writeWaitMs): Promise<T> {
  let release: (() => void) | undefined;
  try {
    release = await within(waitMs, () => folder.tryLock('record'));
    if (release) return await work();
    throw new GuardError(t('另一个进程正在导入或修复记录', 'Another process is importing or repairing the record'));
  } catch (error) {
    throw asFailure(folder.path, error);
  } finally {
    release?.();
  }
}

/** Keeps what is there under another name. SQLite's journal must not stay behind, to be rolled back into the next record. */
function setAside(folder: RecordFolder): string | undefined {
  const aside = `${recordName}.replaced-${wallTime(new Date(Date.now())).replace(/\D/g, '')}-${newReference()}`;
  const [wasThere] = ['', '-journal'].map((suffix) => {
    const isThere = folder.has(recordName + suffix);
    if (isThere) renameSync(folder.at(recordName + suffix), folder.at(aside + suffix));
    return isThere;
  });
  return wasThere ? folder.at(aside) : undefined;
}

/**
 * Builds a record beside the folder's, in one transaction, and puts it in that one's place. `start` is a record to
 * begin from. Call it inside `exclusively`. Gives the path at which the one that it replaced is kept.
 */
export async function buildRecord(
  folder: RecordFolder,
  fill?: (db: Database) => unknown,
  start?: Database,
): Promise<string | undefined> {
  let aside: string | undefined;
  for (const name of folder.list('')) if (name.startsWith(`${recordName}.draft-`)) folder.remove(name);
  await folder.put(recordName, async (path) => {
    await start?.copyTo(path);
    await withDatabase(path, async (db) => {
      beginDraft(db);
      if (!start) identity.add(db, { id: newReference(), server: folder.name });
      await fill?.(db);
      db.exec('COMMIT');
    });
    shutOutEarlierReleases(folder);
    aside = setAside(folder);
  });
  return aside;
}

/**
 * Outside a transaction, a record that is absent or unreadable reads as empty, so that lists still work; `takeFault`
 * then says so. Inside one, every failure throws.
 */
export class RecordFile implements Sql {
  readonly path: string;
  private open: { db: Database; inode: number } | undefined;
  private fault: (Fault & { at: number }) | undefined;

  constructor(readonly folder: RecordFolder) {
    this.path = folder.at(recordName);
  }

  get exists(): boolean {
    return this.folder.has(recordName);
  }

  get id(): string | undefined {
    return identity.all(this)[0]?.id;
  }

  get isInTransaction(): boolean {
    return this.open?.db.isInTransaction ?? false;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.reading((db) => db.all<Row>(sql, ...values)) ?? [];
  }

  bodies<Body>(sql: string, ...values: Value[]): Body[] {
    return this.reading((db) => db.bodies<Body>(sql, ...values)) ?? [];
  }

  execute(sql: string, ...values: Value[]): void {
    if (!this.open?.db.isInTransaction) throw new Error('The record is changed only inside `transact`');
    this.open.db.execute(sql, ...values);
  }

  reading<T>(read: (db: Database) => T): T | undefined {
    const isStrict = this.isInTransaction;
    try {
      const db = isStrict ? this.open?.db : this.connection();
      return db && read(db);
    } catch (error) {
      this.noteFault(error);
      if (isStrict) throw asFailure(this.path, error);
      return undefined;
    }
  }

  /** Runs `work` while no other process writes. What it adds is on disk when this resolves. */
  async transact<T>(work: () => T): Promise<T> {
    if (!this.exists) await this.create();
    try {
      const attempt = () => {
        const db = this.connection();
        if (!db) throw new GuardError(t(`${this.path} 不见了`, `${this.path} is gone`));
        // A later release may have migrated it since it was opened.
        isOutOfDate(db);
        return db.tryToBegin() ? [db.commit(work)] : undefined;
      };
      const done = await within(writeWaitMs, attempt);
      if (done) return done[0] as T;
      throw new GuardError(t('另一个进程一直占用着记录', 'Another process is holding the record'));
    } catch (error) {
      if (isCorruption(error)) this.noteFault(error);
      throw asFailure(this.path, error);
    }
  }

  /** Checks all of it, on a copy: reading it through would keep writers waiting. */
  async damage(): Promise<Phrase | undefined> {
    const copy = `checking-${newReference()}`;
    try {
      if (!this.exists) return undefined;
      closeSync(this.folder.open(copy));
      await withDatabase(this.path, (db) => db.copyTo(this.folder.at(copy)));
      return await withDatabase(this.folder.at(copy), damageIn);
    } catch (error) {
      if (isCorruption(error)) return explain(error);
      throw asFailure(this.path, error);
    } finally {
      if (this.folder.has(copy)) this.folder.remove(copy);
    }
  }

  /** Changes when another process has written, or put another file in its place. It reads no table. */
  changeMark(): string {
    return this.reading((db) => `${this.open?.inode} ${db.pragma('data_version')}`) ?? '';
  }

  get hasFault(): boolean {
    return this.fault !== undefined;
  }

  /** What has gone wrong since this was last asked. */
  takeFault() {
    const { fault } = this;
    this.fault = undefined;
    return fault;
  }

  close(): void {
    const { open } = this;
    this.open = undefined;
    open?.db.close();
  }

  protected async create(): Promise<void> {
    await exclusively(this.folder, async () => this.exists || buildRecord(this.folder));
  }

  private noteFault(error: unknown): void {
    if (!this.fault?.isDamage) this.fault = { ...faultOf(this.path, error), at: Date.now() };
  }

  /** To the file that has the name now: it may have been deleted or replaced since the last use. */
  private connection(): Database | undefined {
    const inode = statSync(this.path, { throwIfNoEntry: false })?.ino;
    if (inode !== this.open?.inode) this.close();
    if (inode === undefined) return undefined;
    this.open ??= { db: connect(this.path), inode };
    return this.open.db;
  }
}

function connect(path: string): Database {
  const db = new Database(path);
  try {
    const needsMigration = isOutOfDate(db);
    // Not WAL: between writes this one file is the whole record, and may be copied or replaced under an open console.
    db.exec('PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
    if (needsMigration) {
      db.exec('BEGIN IMMEDIATE');
      db.commit(() => migrateSchema(db));
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
