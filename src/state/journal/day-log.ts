import { elapsedSince, type Stamp } from '../../domain/clock.ts';
import { GuardError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { addDays, type Day, startOfDay } from '../../domain/time.ts';
import { t } from '../../text/phrase.ts';
import { creditedIn, type Entry, isOpen, mayCount, subjectOf } from './entry.ts';
import { GrowingFile } from './growing-file.ts';
import { type BatchLine, type Intent, type OutcomeLine, parseLine } from './lines.ts';

/** The first line of the copies of a day that was begun without them. */
export const copiesIncomplete = 'incomplete';

/** What is wrong with a day's file, and has not been repaired. */
export interface Damage {
  path: string;
  isMissing: boolean;
  /** Lines that cannot be read, and outcomes whose intent is gone. */
  lines: number[];
  /** Intents that only their copy still has. */
  restorable: Intent[];
  /** There may have been an intent that has no copy. */
  mayHaveLost: boolean;
}

/** One day's file, read as it grows and held against the copies of its intents. */
export class DayLog {
  readonly entries = new Map<string, Entry>();
  readonly open = new Set<Entry>();
  readonly batches: BatchLine[] = [];
  readonly bySubject = new Map<string, Entry[]>();
  /** By player, then by id. */
  readonly byPlayer = new Map<string | undefined, Map<string, Entry>>();
  /** Payments that turned out done after being in doubt. */
  readonly doneLate = new Set<Entry>();
  /** The approvals that have spent a statement's line, or may have. */
  readonly withReceipt = new Set<Entry>();
  /** Requests for a second operator, and the answers that count. */
  readonly onRequests = new Set<Entry>();
  /** By player: their manual credits. */
  readonly credited = new Map<string, Money>();
  readonly closedKeys = new Set<string>();
  /** Points that moved, or may have. */
  moved = Money.zero;
  private readonly file: GrowingFile;
  private readonly copies: GrowingFile;
  private lineCount = 0;
  private unreadable: number[] = [];
  private readonly orphans = new Map<string, { at: number; outcome: OutcomeLine }[]>();
  /** An intent's text is in one of these until it has been seen in both files. */
  private readonly uncopied = new Set<string>();
  private readonly unmatchedCopies = new Set<string>();
  /** One for each difference that there has been between the two clocks. */
  private readonly stamps = new Map<number, Stamp>();

  constructor(
    readonly day: Day,
    path: string,
    copiesPath: string,
  ) {
    this.file = new GrowingFile(path);
    this.copies = new GrowingFile(copiesPath);
  }

  /** False if the files are no longer the ones that were read: this log is then of no more use. */
  catchUp(): boolean {
    // A copy is written after its intent, so read in this order it never seems to lack one.
    const copies = this.copies.newLines();
    const lines = copies && this.file.newLines();
    if (!lines) return false;
    for (const text of lines) this.read(text.trim(), ++this.lineCount);
    // A last line that lacks only its line end is whole. Reading it twice does no harm.
    const { unended } = this.file;
    if (unended && parseLine(unended) !== 'unreadable') this.read(unended, this.lineCount + 1);
    for (const text of copies) if (!this.uncopied.delete(text)) this.unmatchedCopies.add(text);
    return true;
  }

  /** Call it only for a day that an index names: then the file must be there. */
  get damage(): Damage | undefined {
    const restorable = [...this.unmatchedCopies]
      .map(parseLine)
      .filter((copy) => typeof copy === 'object' && copy.type === 'intent');
    const tailIsBad = this.file.unended.trim() && parseLine(this.file.unended) === 'unreadable';
    const orphans = [...this.orphans.values()].flat().map(({ at }) => at);
    const lines = [...new Set([...this.unreadable, ...orphans, ...(tailIsBad ? [this.lineCount + 1] : [])])].sort(
      (a, b) => a - b,
    );
    const isMissing = !this.file.exists;
    if (!isMissing && lines.length + restorable.length === 0) return undefined;
    const restoredIds = new Set(restorable.map(({ id }) => id));
    const mayHaveLost =
      !this.copies.exists ||
      this.unmatchedCopies.has(copiesIncomplete) ||
      [...this.orphans.keys()].some((id) => !restoredIds.has(id));
    return { path: this.file.path, isMissing, lines, restorable, mayHaveLost };
  }

  /** Whether both clocks say that the day ended at least this long ago. */
  isOver(serverTime: Date, forMs = 0): boolean {
    const end = +startOfDay(addDays(this.day, 1)) + forMs;
    if (this.stamps.size === 0) return +serverTime >= end;
    return [...this.stamps.values()].every((stamp) => Date.parse(stamp.time) + elapsedSince(stamp, serverTime) >= end);
  }

  private read(text: string, at: number): void {
    const line = text ? parseLine(text) : 'torn';
    const { path } = this.file;
    if (line === 'newer')
      throw new GuardError(t(`${path} 来自更新的版本，请升级 lotdesk`, `${path} is from a newer lotdesk; upgrade`));
    if (line === 'torn') return;
    if (line === 'unreadable') this.unreadable.push(at);
    else if (line.type === 'batch') this.batches.push(line);
    else if (line.type === 'intent') this.readIntent(line, text);
    else if (line.type === 'outcome') this.readOutcome(line, at);
    else {
      this.unreadable = [];
      this.orphans.clear();
      for (const digest of line.closedKeys) this.closedKeys.add(digest);
    }
  }

  private readIntent(intent: Intent, text: string): void {
    if (!this.unmatchedCopies.delete(text) && intent.hostTime) this.uncopied.add(text);
    // A restored intent takes the place of its altered self.
    const earlier = this.entries.get(intent.id);
    if (earlier) this.count(earlier, -1);
    const entry: Entry = { ...intent, day: this.day, result: earlier?.result, wasInDoubt: earlier?.wasInDoubt };
    this.entries.set(entry.id, entry);
    if (earlier?.userId !== entry.userId) this.byPlayer.get(earlier?.userId)?.delete(entry.id);
    this.byPlayer.set(entry.userId, (this.byPlayer.get(entry.userId) ?? new Map()).set(entry.id, entry));
    this.count(entry, 1);
    const like = earlier && this.bySubject.get(subjectOf(earlier) ?? '');
    like?.splice(like.lastIndexOf(earlier as Entry), 1);
    const subject = subjectOf(entry);
    if (subject && !this.bySubject.get(subject)?.push(entry)) this.bySubject.set(subject, [entry]);

    const difference = Math.round((Date.parse(intent.time) - Date.parse(intent.hostTime ?? '')) / 10_000);
    this.stamps.set(difference, intent);
    for (const { at, outcome } of this.orphans.get(entry.id) ?? []) this.readOutcome(outcome, at);
    this.orphans.delete(entry.id);
  }

  private readOutcome(outcome: OutcomeLine, at: number): void {
    const entry = this.entries.get(outcome.id);
    if (!entry) return void this.orphans.set(outcome.id, [...(this.orphans.get(outcome.id) ?? []), { at, outcome }]);
    // A late "unknown" never reopens what has been settled.
    if (entry.result && outcome.outcome === 'unknown') return;
    this.count(entry, -1);
    entry.result = outcome;
    entry.wasInDoubt ||= outcome.outcome === 'unknown' || outcome.late || outcome.by !== undefined;
    this.count(entry, 1);
  }

  /** Puts the entry into the day's sums, or takes it out. */
  private count(entry: Entry, sign: 1 | -1): void {
    const keep = (set: Set<Entry>, belongs: unknown) => (sign > 0 && belongs ? set.add(entry) : set.delete(entry));
    keep(this.open, isOpen(entry));
    keep(this.doneLate, entry.probe?.kind === 'payment' && entry.wasInDoubt && entry.result?.outcome === 'done');
    keep(this.withReceipt, entry.receipt && mayCount(entry));
    keep(this.onRequests, (entry.asks ?? entry.answers) && mayCount(entry));
    const player = mayCount(entry) && creditedIn(entry);
    if (player) {
      const before = this.credited.get(player) ?? Money.zero;
      this.credited.set(player, before[sign > 0 ? 'plus' : 'minus'](Money.of(entry.amount ?? 0)));
    }
    const givesBack = entry.givesBack === this.day && entry.result?.outcome === 'done';
    if (!entry.amount || !(givesBack || (entry.movesPoints && mayCount(entry)))) return;
    this.moved = this.moved[sign > 0 === givesBack ? 'minus' : 'plus'](Money.of(entry.amount).abs());
  }
}
