// A file can be lost, restored or left behind. This holds the record against what the profiles last saw of it.
import { appendFileSync, closeSync, existsSync, readFileSync } from 'node:fs';
import { GuardError } from '../../domain/errors.ts';
import { derivedReference } from '../../domain/reference.ts';
import type { Profile, Seen } from '../../state/profiles.ts';
import { hasEarlierFiles } from '../../state/record/earlier-files.ts';
import type { Running } from '../../state/record/entry.ts';
import { RecordFile } from '../../state/record/file.ts';
import { RecordFolder } from '../../state/record/folder.ts';
import { intents, Journal } from '../../state/record/journal.ts';
import { gaps, repairs } from '../../state/record/tables.ts';
import { checkIfSmall } from '../../state/record/verify.ts';
import type { Phrase } from '../../text/phrase.ts';
import { folderOf, hasRecord, isFolderConfigured, type OsAccount } from './place.ts';
import { describeTrouble, type Trouble } from './trouble.ts';

/** What one process has found, left beside the record so that all stop. It lapses once a later repair is there. */
export type Alarm = Seen | { at: number; damage: Phrase } | { at: number; restoring: true };

export const alarmFile = 'stopped';

/** The id that an entry takes when it is merged into a record that has another by its id. */
export const idAfterClash = ({ id, run }: { id: string; run: string }): string => derivedReference(id, run);

export function alarmsIn(folder: RecordFolder): Alarm[] {
  const lines = folder.has(alarmFile) ? readFileSync(folder.at(alarmFile), 'utf8').split('\n') : [];
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line)].filter((alarm) => typeof alarm?.at === 'number');
    } catch {
      // Cut short by a full disk. Whoever wrote it finds the same again.
      return [];
    }
  });
}

export function raiseAlarms(folder: RecordFolder, alarms: readonly Alarm[]): void {
  if (alarms.length === 0) return;
  const file = folder.open(alarmFile);
  try {
    appendFileSync(file, alarms.map((alarm) => `\n${JSON.stringify(alarm)}\n`).join(''));
  } finally {
    closeSync(file);
  }
}

const outcomesIn = (record: RecordFile) =>
  record.all<{ last: number | null }>('SELECT max(seq) AS last FROM outcomes')[0]?.last ?? 0;

const hasEntry = (record: RecordFile, entry: { id: string; run: string }) =>
  intents.where(record, 'id IN (?, ?)', entry.id, idAfterClash(entry)).some(({ run }) => run === entry.run);

const rememberEveryMs = 1000;

export class KnownRecord extends RecordFile {
  readonly journal = new Journal(this);
  /** Its trouble has been put to the operator. */
  isTold = false;
  /** By this profile, and by the account's others that use this folder. */
  private marks: { own?: Seen | undefined; all: Seen[] } = { all: [] };
  /** By this process, which may be ahead of what it has stored. */
  private seenHere: Seen | undefined;
  private rememberedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly account: OsAccount,
    private readonly name: string,
    private readonly profile: Profile,
  ) {
    super(folderOf(account, profile));
  }

  /** Why it cannot be trusted. A loss is made known to all who share the folder. `closely` checks its pages too. */
  trouble(closely = false): Trouble | undefined {
    const { folder } = this;
    if (isFolderConfigured(this.account, this.profile) && !existsSync(folder.root)) return { kind: 'noFolder' };
    if (!this.exists && hasEarlierFiles(folder)) return { kind: 'notImported' };
    // The config comes first, so that the record is at least as new as what is expected of it.
    if (!this.isInTransaction) this.readMarks(this.account.profiles.read().profiles);
    if (closely) this.reading(checkIfSmall);
    const elsewhere = this.leftBehind();
    const lost = this.allMarks().filter((mark) => !(elsewhere && mark.folder !== folder.path) && this.stands(mark));
    const [raised, missing] = [alarmsIn(folder).filter((alarm) => this.stands(alarm)), gaps.all(this)];
    const [id, newest, fault] = [this.id, this.mark(), this.takeFault()];

    if (fault && !fault.isDamage) return { kind: 'unusable', cause: fault.text };
    const found: Alarm[] = fault ? [{ at: fault.at, damage: fault.text }] : lost;
    if (found.length > 0 && raised.length === 0) this.tryToRaise(found);
    const [alarm] = [...found, ...raised];
    if (alarm && 'damage' in alarm) return { kind: 'damaged', cause: alarm.damage };
    if (alarm && 'restoring' in alarm) return { kind: 'restoring' };
    if (alarm) return { kind: id ? (id === alarm.record ? 'older' : 'replaced') : 'missing', seen: alarm };
    if (elsewhere) return { kind: 'moved', from: elsewhere.path };
    if (missing.length > 0) return { kind: 'gaps', gaps: missing.map(({ text }) => text) };
    this.seenHere = newest;
    return undefined;
  }

  /** The same in words, with what to do about it. */
  warning(closely = false): Phrase | undefined {
    const trouble = this.trouble(closely);
    return trouble && describeTrouble(trouble, this.folder, this.name);
  }

  /** For a caller that puts it to the operator, so that it is not said again at the end. */
  toldWarning(closely = false): Phrase | undefined {
    const warning = this.warning(closely);
    this.isTold ||= warning !== undefined;
    return warning;
  }

  /** The record that this profile last used, if that is in another folder and has something that this one lacks. */
  leftBehind(): RecordFolder | undefined {
    const { own } = this.marks;
    const folder = own && own.folder !== this.folder.path && new RecordFolder(own.folder);
    if (!own || !folder || !hasRecord(folder)) return undefined;
    const other = new RecordFile(folder);
    const { newest } = new Journal(other);
    other.close();
    return this.stands(own) || (newest && !hasEntry(this, newest)) ? folder : undefined;
  }

  /** A moment that is after every alarm and every mark, even if the clock has been put back. */
  momentOfRepair(): number {
    return Math.max(Date.now(), this.repairedAt(), ...this.allAlarms().map(({ at }) => at)) + 1;
  }

  /** The latest that anyone is known to have seen of it. */
  lastSeen(): Seen | undefined {
    this.trouble();
    const marks = this.allAlarms().filter((alarm) => 'record' in alarm);
    return marks.sort((a, b) => Date.parse(a.time) - Date.parse(b.time) || a.at - b.at).at(-1);
  }

  /** The requests that had no outcome yet, in what has been lost. */
  lostRunning(): Running[] {
    return this.allAlarms().flatMap((alarm) => ('record' in alarm && this.stands(alarm) && alarm.running) || []);
  }

  /** Has the profile remember the newest entry. If the config cannot be written, it keeps the one that it had. */
  remember({ onlyIfDue = false } = {}): void {
    if (onlyIfDue && performance.now() - this.rememberedAt < rememberEveryMs) return;
    const isNews = () => {
      const [mark, { own }] = [!this.trouble() && this.seenHere, this.marks];
      return mark && JSON.stringify({ ...mark, at: 0 }) !== JSON.stringify({ ...own, at: 0 });
    };
    try {
      if (!isNews()) return;
      this.rememberedAt = performance.now();
      this.account.profiles.update(({ profiles }) => {
        const stored = profiles[this.name];
        // Again under the config's lock: another process may have stored a later mark.
        this.readMarks(profiles);
        const mark = this.marks.all.some((each) => this.stands(each)) ? undefined : this.mark();
        if (mark && stored?.url === this.profile.url) stored.seen = mark;
      });
    } catch (error) {
      if (!(error instanceof GuardError)) throw error;
    }
  }

  /** A blank record must not take the place of one that was lost. */
  protected override async create(): Promise<void> {
    const warning = this.toldWarning();
    if (warning) throw new GuardError(warning);
    await super.create();
  }

  private allMarks(): Seen[] {
    return [...this.marks.all, ...(this.seenHere ? [this.seenHere] : [])];
  }

  private allAlarms(): Alarm[] {
    return [...alarmsIn(this.folder), ...this.allMarks()];
  }

  private readMarks(profiles: Record<string, Profile>): void {
    const stored = profiles[this.name];
    const own = (stored?.url === this.profile.url && stored.seen) || undefined;
    const all = Object.values(profiles).flatMap(({ seen }) =>
      seen && (seen === own || seen.folder === this.folder.path) ? [seen] : [],
    );
    this.marks = { own, all };
  }

  private mark(): Seen | undefined {
    const [{ newest, running }, record] = [this.journal, this.id];
    if (!newest || !record) return undefined;
    const { id, run, time } = newest;
    const [at, moved] = [Math.max(Date.now(), this.repairedAt()), this.journal.movedToday(new Date(time)).text];
    return { folder: this.folder.path, record, id, run, time, outcomes: outcomesIn(this), moved, running, at };
  }

  private repairedAt(): number {
    return repairs.last(this)?.at ?? 0;
  }

  /** It tells of something that is not here, and no repair has answered for it. */
  private stands(alarm: Alarm): boolean {
    if (this.repairedAt() > alarm.at) return false;
    if (!('record' in alarm)) return true;
    return !hasEntry(this, alarm) || (alarm.record === this.id && outcomesIn(this) < alarm.outcomes);
  }

  private tryToRaise(alarms: readonly Alarm[]): void {
    try {
      raiseAlarms(this.folder, alarms);
    } catch {
      // Where this cannot be written, nobody can write the record either.
    }
  }
}
