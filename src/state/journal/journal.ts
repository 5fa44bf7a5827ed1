import { appendFileSync, closeSync, existsSync, fdatasync, fstatSync, readSync } from 'node:fs';
import { promisify } from 'node:util';
import { elapsedSince } from '../../domain/clock.ts';
import { ExpectedError, explainFileError, GuardError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { type Day, dayOf } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { joined, t } from '../../text/phrase.ts';
import { within } from '../lock.ts';
import { copiesIncomplete, DayLog } from './day-log.ts';
import { type Entry, requestTopic } from './entry.ts';
import { digestOf, type RecordFolder } from './folder.ts';
import { formatLine, type Intent, type Line } from './lines.ts';

/** For this long, the same payment again is taken for a retry. */
export const retryWindowMs = 24 * 3_600_000;

export const dayWasMissing = 'the earlier lines of this day were missing';

const lockWaitMs = 10_000;
const keptDays = 40;
const isDay = (name: string) => /^\d{4}-\d\d-\d\d$/.test(name);

const namesOf = ({ key, target, asks, answers }: Intent): string[] => [
  ...(key ? [key] : []),
  ...(target && (asks ?? answers) ? [requestTopic(target)] : []),
];

/** Adds lines to a day's file. They are on disk before `transact` resolves. */
export type Append = (day: Day, lines: readonly Line[]) => void;

/**
 * A file for each Beijing day; an outcome goes in the file of its intent. `open/` names the days that still bear on a
 * write, and `keys/` the days on which a key was used, so a write reads no more of the past than it needs. `copies/`
 * has each intent again, so that one that is lost shows, and can be put back.
 */
export class Journal {
  private readonly logs = new Map<Day, DayLog>();

  constructor(readonly folder: RecordFolder) {}

  day(day: Day): DayLog {
    let log = this.logs.get(day);
    this.logs.delete(day);
    while (!log || !this.reading(() => log?.catchUp())) {
      log = new DayLog(day, this.folder.at(`journal/${day}.ndjson`), this.folder.at(`copies/${day}.ndjson`));
    }
    this.logs.set(day, log);
    if (this.logs.size > keptDays) this.logs.delete(this.logs.keys().next().value as Day);
    return log;
  }

  days(): Day[] {
    return this.daysIn('journal').sort();
  }

  /** The last days, and any earlier one that has an open entry or is damaged. */
  liveDays(): DayLog[] {
    const today = dayOf(new Date(Date.now()));
    const days = new Set(this.daysIn('open'));
    if (existsSync(this.folder.at(`journal/${today}.ndjson`))) days.add(today);
    return [...days].sort().map((day) => this.day(day));
  }

  /** Every day that has a file, or should have one. */
  namedDays(): Day[] {
    const ofKeys = this.keyDigests().flatMap((digest) => this.daysOfDigest(digest));
    return [...new Set([...this.days(), ...this.daysIn('open'), ...ofKeys])].sort();
  }

  /** Oldest first. Without a last day, all from the first on. */
  entriesOn(first: Day, last?: Day): Entry[] {
    const days = this.days().filter((day) => day >= first && day <= (last ?? day));
    return days.flatMap((day) => [...this.day(day).entries.values()]);
  }

  /** By its reference, as a person types it. */
  find(typed: string): Entry | undefined {
    const id = normalizeTyped(typed).replace(/^#/, '').toUpperCase();
    const day = this.days().findLast((each) => this.day(each).entries.has(id));
    return day === undefined ? undefined : this.day(day).entries.get(id);
  }

  openEntries(): Entry[] {
    return this.liveDays().flatMap(({ open }) => [...open]);
  }

  /** The live days are among these, in case the key's own file has been lost. */
  daysOfKey(key: string): DayLog[] {
    const days = new Set([...this.daysOfDigest(digestOf(key)), ...this.liveDays().map(({ day }) => day)]);
    return [...days].sort().map((day) => this.day(day));
  }

  underKey(key: string): Entry[] {
    return this.daysOfKey(key).flatMap(({ entries }) => [...entries.values()].filter((entry) => entry.key === key));
  }

  /** The digests of the keys that were used on this day. */
  keysOn(day: Day): string[] {
    return this.keyDigests().filter((digest) => this.daysOfDigest(digest).includes(day));
  }

  /** The server's present day, and any that is not surely over. */
  today(now: Date): DayLog[] {
    return this.liveDays().filter((log) => log.day === dayOf(now) || !log.isOver(now));
  }

  /** Points that moved, or may have. */
  movedToday(now: Date): Money {
    return Money.sum(this.today(now).map(({ moved }) => moved));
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

  /** Stops reading old days at every write, once nothing in them bears on one. Call it inside `transact`. */
  tidy(now: Date): void {
    for (const log of this.liveDays()) {
      const holdsRetries = [...log.doneLate].some(({ result }) => result && elapsedSince(result, now) < retryWindowMs);
      if (log.isOver(now, retryWindowMs) && log.open.size === 0 && !holdsRetries && !log.damage)
        this.folder.remove(`open/${log.day}`);
    }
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

  private daysIn(folder: string): Day[] {
    return this.reading(() => this.folder.list(folder))
      .map((name) => name.replace('.ndjson', ''))
      .filter(isDay);
  }

  private keyDigests(): string[] {
    return this.reading(() => this.folder.list('keys'));
  }

  private keyFile(digest: string): string[] | undefined {
    return this.reading(() => this.folder.read(`keys/${digest}`))
      ?.split(/\s+/)
      .filter(Boolean);
  }

  /** Where the key's file is damaged, any day may be one of its days. */
  private daysOfDigest(digest: string): Day[] {
    const lines = this.keyFile(digest);
    if (!lines) return [];
    return lines.length > 0 && lines.every(isDay) ? lines : [...lines.filter(isDay), ...this.days()];
  }

  private append(day: Day, lines: readonly Line[], files: number[]): void {
    const has = (name: string) => existsSync(this.folder.at(name));
    const [own, copied] = [`journal/${day}.ndjson`, `copies/${day}.ndjson`];
    const wasLost = has(`open/${day}`) && !has(own);
    if (!has(copied)) this.folder.append(copied, wasLost || has(own) ? `${copiesIncomplete}\n` : '');
    // A new file must not hide that there was an old one.
    if (wasLost) this.folder.append(own, `${dayWasMissing}\n`);
    // The file is there before anything names it, and is named before anything is in it.
    const file = this.folder.open(own);
    files.push(file);
    if (!has(`open/${day}`)) this.folder.append(`open/${day}`, '');
    const intents = lines.filter((line) => line.type === 'intent');
    for (const digest of [...new Set(intents.flatMap(namesOf))].map(digestOf))
      if (!this.keyFile(digest)?.includes(day)) this.folder.append(`keys/${digest}`, `\n${day}\n`);
    appendLines(file, lines);
    // The intents that a repair puts back came from the copies.
    if (intents.length === 0 || lines.some(({ type }) => type === 'repair')) return;
    const copies = this.folder.open(copied);
    try {
      appendLines(copies, intents);
    } finally {
      closeSync(copies);
    }
  }
}

/** After a torn line, the next begins on a line of its own. */
function appendLines(file: number, lines: readonly Line[]): void {
  const last = Buffer.from('\n');
  readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
  const text = lines.map((line) => `${formatLine(line)}\n`).join('');
  appendFileSync(file, last.toString() === '\n' ? text : `\n${text}`);
}
