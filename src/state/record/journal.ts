import { appendFileSync, closeSync, existsSync, fdatasync, fstatSync, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { ExpectedError, explainFileError, GuardError } from '../../domain/errors.ts';
import { addDays, type Day } from '../../domain/time.ts';
import { joined, t } from '../../text/phrase.ts';
import { within } from '../lock.ts';
import { DayLog, type Entry } from './day-log.ts';
import { digestOf, type RecordFolder } from './folder.ts';
import { journalVersion, type Line } from './lines.ts';

const lockWaitMs = 10_000;
const keptDays = 40;
const isDay = (name: string) => /^\d{4}-\d\d-\d\d$/.test(name);

/** Adds lines to a day's file. They are on disk before `transact` resolves. */
export type Append = (day: Day, lines: readonly Line[]) => void;

/**
 * A file for each Beijing day; an outcome goes in the file of its intent. `open/` names the days that may hold open
 * entries, and `keys/` the days on which a key was used, so a write reads no more of the past than it needs.
 */
export class Journal {
  private readonly logs = new Map<Day, DayLog>();

  constructor(readonly folder: RecordFolder) {}

  day(day: Day): DayLog {
    const log = this.logs.get(day) ?? new DayLog(day, this.folder.at(`journal/${day}.ndjson`));
    this.logs.delete(day);
    this.logs.set(day, log);
    if (this.logs.size > keptDays) this.logs.delete(this.logs.keys().next().value as Day);
    return this.reading(() => log.catchUp());
  }

  days(): Day[] {
    return this.reading(() => this.folder.list('journal'))
      .map((name) => name.replace('.ndjson', ''))
      .filter(isDay)
      .sort();
  }

  /** The last days, and any earlier one that still has an open entry. */
  liveDays(): DayLog[] {
    return this.reading(() => this.folder.list('open'))
      .filter(isDay)
      .map((day) => this.day(day));
  }

  openEntries(): Entry[] {
    return this.liveDays().flatMap(({ open }) => [...open]);
  }

  underKey(key: string): Entry[] {
    return this.daysOfKey(key).flatMap((day) =>
      [...this.day(day).entries.values()].filter((entry) => entry.key === key),
    );
  }

  /** Runs `work` while no other process writes, so that what it reads still holds for what it appends. */
  async transact<T>(work: (append: Append) => T): Promise<T> {
    const files: number[] = [];
    try {
      const release = await within(lockWaitMs, () => this.folder.tryLock('journal'));
      if (!release) throw new GuardError(t('另一个进程一直占用着操作日志', 'Another process is holding the journal'));
      let result: T;
      try {
        result = work((day, lines) => this.append(day, lines, files));
      } finally {
        release();
      }
      await Promise.all(files.map((file) => promisify(fdatasync)(file)));
      return result;
    } catch (error) {
      throw this.failure(error);
    } finally {
      for (const file of files) closeSync(file);
    }
  }

  /** Forgets that old days might have open entries, once they have none. Call it inside `transact`. */
  tidy(today: Day): void {
    for (const { day, open } of this.liveDays())
      if (day < addDays(today, -1) && open.size === 0) this.folder.remove(`open/${day}`);
  }

  /** A file error as a guard's: without the journal, nothing is sent. */
  failure(error: unknown): ExpectedError {
    if (error instanceof ExpectedError) return error;
    return new GuardError(
      joined([t('操作日志不可用：', 'The journal cannot be used:'), explainFileError(this.folder.path, error)]),
    );
  }

  private reading<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw this.failure(error);
    }
  }

  private daysOfKey(key: string): Day[] {
    const text = this.reading(() => this.folder.read(`keys/${digestOf(key)}`)) ?? '';
    return [...new Set(text.split('\n').filter(isDay))].sort();
  }

  private append(day: Day, lines: readonly Line[], files: number[]): void {
    // The pointers go first: one that leads to nothing is harmless, an entry that nothing leads to is not.
    for (const line of lines) {
      if (line.type !== 'intent') continue;
      if (!existsSync(this.folder.at(`open/${day}`))) this.folder.append(`open/${day}`, '');
      if (line.key && !this.daysOfKey(line.key).includes(day))
        this.folder.append(`keys/${digestOf(line.key)}`, `\n${day}\n`);
    }
    const file = this.folder.open(`journal/${day}.ndjson`);
    files.push(file);
    const last = Buffer.from('\n');
    readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
    const text = lines.map((line) => `${JSON.stringify({ v: journalVersion, ...line })}\n`).join('');
    appendFileSync(file, last.toString() === '\n' ? text : `\n${text}`);
  }
}
