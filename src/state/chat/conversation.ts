import { compareIds, type Id } from '../../domain/ids.ts';
import type { Message, Spoken } from '../../hub/chat.ts';
import { coalesced } from '../store.ts';

export const pageSize = 20;
export const windowSize = 99;
/** A gap of more pages than this is not walked: the window jumps to the latest. */
const longestWalk = 25;

/** A pushed message has no id until it has been read back. `key` stays the same when it gets one. */
export type ShownMessage = Spoken & Partial<Message> & { key: number };

export interface Transcript {
  entries: readonly ShownMessage[];
  loaded: boolean;
  hasOlder: boolean;
  /** The window has slid away from the end. */
  hasNewer: boolean;
  /** Messages that arrived while the operator was reading further up. */
  arrived: number;
  error?: unknown;
}

const isSame = (a: Spoken, b: Spoken) => a.speakId === b.speakId && a.content === b.content;

/**
 * A sliding window on one chat. A push is shown at once and is also a cue to read the latest page, whose messages have
 * ids and take the place of the pushed ones. So neither a gap nor a duplicate lasts.
 */
export class Conversation {
  transcript: Transcript = { entries: [], loaded: false, hasOlder: false, hasNewer: false, arrived: 0 };
  private reading = false;
  private keys = 0;
  private work: Promise<void> = Promise.resolve();
  private readonly waiting = new Set<unknown>();
  /** The first id of each run that slid out at the new end, latest first. The hub can only page backwards. */
  private bookmarks: Id[] = [];

  constructor(
    private readonly read: (before?: Id) => Promise<Message[]>,
    private readonly onChange: () => void,
  ) {}

  /** Reads what is new. */
  readonly catchUp = coalesced(() => this.queue(this.readLatest));

  loadOlder(): Promise<void> {
    return this.queue(this.readOlder);
  }

  loadNewer(): Promise<void> {
    return this.queue(this.readNewer);
  }

  /** While the operator reads further up, arrivals never push the window along. */
  pause(): void {
    this.reading = true;
  }

  /** Back to the end. */
  follow(): void {
    if (!this.reading) return;
    this.reading = false;
    this.update({ arrived: 0 });
    if (this.transcript.hasNewer) this.catchUp();
  }

  hear(said: Spoken): void {
    const { entries, loaded, hasNewer, arrived } = this.transcript;
    if (this.reading) this.update({ arrived: arrived + 1 });
    if (loaded && !hasNewer && !entries.some((entry) => isSame(entry, said))) this.append([said]);
    this.catchUp();
  }

  private readonly readLatest = async () => {
    const { loaded, hasNewer } = this.transcript;
    if (hasNewer && this.reading) return;
    if (!loaded || hasNewer) return this.restart();
    const fresh = await this.readSinceLast();
    return fresh ? this.append(fresh) : this.reading ? this.update({ hasNewer: true }) : this.restart();
  };

  private readonly readOlder = async () => {
    const first = this.transcript.entries.find(({ id }) => id)?.id;
    if (!first || !this.transcript.hasOlder) return;
    const page = await this.read(first);
    const older = page.filter(({ id }) => compareIds(id, first) < 0).map(this.keyed);
    const all = [...older, ...this.transcript.entries];
    const bookmark = all.slice(windowSize).find(({ id }) => id)?.id;
    if (bookmark) this.bookmarks.push(bookmark);
    this.update({
      entries: all.slice(0, windowSize),
      hasOlder: older.length > 0 && page.length >= pageSize,
      hasNewer: this.transcript.hasNewer || all.length > windowSize,
    });
    if (this.transcript.hasNewer && !this.reading) this.catchUp();
  };

  private readonly readNewer = async () => {
    if (!this.transcript.hasNewer) return;
    const last = this.lastId() ?? '0';
    this.bookmarks = this.bookmarks.filter((id) => compareIds(id, last) > 0);
    const before = this.bookmarks.at(-2);
    const fresh = await this.readSinceLast(before);
    if (!fresh) return this.restart();
    this.slide(this.merged(fresh.slice(0, pageSize)), before !== undefined || fresh.length > pageSize);
    if (!this.transcript.hasNewer) this.catchUp();
  };

  private async restart(): Promise<void> {
    const page = await this.read();
    this.bookmarks = [];
    const entries = page.slice(-windowSize).map(this.keyed);
    this.update({ entries, loaded: true, hasOlder: page.length >= pageSize, hasNewer: false });
  }

  /** Walks back until it meets the window. Undefined when that is too far. */
  private async readSinceLast(start?: Id): Promise<Message[] | undefined> {
    const last = this.lastId() ?? '0';
    const fresh: Message[] = [];
    for (let pages = 0; pages < longestWalk; pages++) {
      const before = fresh[0]?.id ?? start;
      const page = await this.read(before);
      fresh.unshift(...page.filter(({ id }) => compareIds(id, last) > 0 && (!before || compareIds(id, before) < 0)));
      if (page.length < pageSize || compareIds(page[0]?.id ?? last, last) <= 0) return fresh;
    }
    return undefined;
  }

  private lastId(): Id | undefined {
    return this.transcript.entries.findLast(({ id }) => id)?.id;
  }

  private readonly keyed = (said: Spoken | Message): ShownMessage => ({ ...said, key: this.keys++ });

  private merged(fresh: readonly (Spoken | Message)[]): ShownMessage[] {
    const all = [...this.transcript.entries];
    for (const said of fresh) {
      const at = all.findIndex((entry) => !entry.id && isSame(entry, said));
      const [pushed] = at < 0 ? [] : all.splice(at, 1);
      all.push(pushed ? { ...said, key: pushed.key } : this.keyed(said));
    }
    return all;
  }

  private append(fresh: readonly (Spoken | Message)[]): void {
    if (fresh.length === 0) return;
    const all = this.merged(fresh);
    if (!this.reading || all.length <= windowSize) this.slide(all, this.transcript.hasNewer);
    else this.update({ entries: all.slice(0, windowSize), hasNewer: true });
  }

  private slide(all: ShownMessage[], hasNewer: boolean): void {
    const hasOlder = this.transcript.hasOlder || all.length > windowSize;
    this.update({ entries: all.slice(-windowSize), hasOlder, hasNewer });
  }

  /** One read at a time, and one of each kind: a held key must not queue up pages. */
  private queue(step: () => Promise<void>): Promise<void> {
    if (this.waiting.has(step)) return this.work;
    this.waiting.add(step);
    this.work = this.work
      .then(step)
      .then(
        () => void (this.transcript.error && this.update({ error: undefined })),
        (error) => this.update({ error }),
      )
      .finally(() => this.waiting.delete(step));
    return this.work;
  }

  private update(changes: Partial<Transcript>): void {
    this.transcript = { ...this.transcript, ...changes };
    this.onChange();
  }
}
