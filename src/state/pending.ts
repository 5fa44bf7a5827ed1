import { isDeepStrictEqual } from 'node:util';
import type { Hub } from '../hub/hub.ts';
import { onQueuesChanged } from '../hub/manage.ts';
import { Cue, coalesced, Store } from './store.ts';

/** A count that could not be read is null, never its old value. */
export interface PendingCounts {
  up: number | null;
  down: number | null;
  rebates: number | null;
  /** Writes whose outcome is still in doubt. */
  unknown: number | null;
  /** Those that wait for a second operator. Missing where there are none, and no rule asks for any. */
  requests?: number | null | undefined;
  /** When the oldest and the newest pending order were placed. */
  oldestAt: Date | null;
  newestAt: Date | null;
  oldest?: { kind: 'up' | 'down'; id: string } | undefined;
  /** Why a count is missing. */
  error?: unknown;
}

export interface PendingSource {
  hub: Hub;
  read(): Promise<PendingCounts>;
  /** Our own writes, and anything else that makes what is shown doubtful. */
  changed: Cue;
  /** Says that anything may have been missed. */
  doubtEverything(): void;
  /** `changed` is about to fire anyway. */
  isSending(): boolean;
  /** Changes when a colleague's process has written something that no push tells of. */
  recordMark(): string;
  recordPollMs: number;
  offlinePollMs: number;
  /** Rebates have no push, so there is a slow poll even while connected. */
  onlinePollMs: number;
}

/** Keeps the pending counts fresh, from pushes or, while the hub is down, by polling. */
export class PendingWatch {
  readonly counts = new Store<PendingCounts | undefined>(undefined);
  readonly connected = new Store(false);
  /** Fires whenever the queues may have changed. */
  readonly queues = new Cue();
  /** Fires when a colleague has changed the record. `queues` follows. */
  readonly record = new Cue();
  private poll: NodeJS.Timeout | undefined;
  private stopped = true;
  private cued = false;

  constructor(private readonly source: PendingSource) {}

  /** Returns the way to stop. */
  start(): () => void {
    const { hub, changed, doubtEverything, isSending, recordMark, recordPollMs } = this.source;
    this.stopped = false;
    let startedAt = performance.now();
    const mark = new Store(recordMark());
    // Our own first write makes the file, which moves the mark too.
    let isOurs = false;
    const look = () => mark.set(recordMark());
    const recordPoll = setInterval(() => isSending() || look(), recordPollMs);
    const subscriptions = [
      () => clearInterval(recordPoll),
      mark.subscribe(this.record.fire),
      onQueuesChanged(hub, () => isSending() || this.cue()),
      this.record.subscribe(() => isOurs || this.cue()),
      changed.subscribe(() => {
        isOurs = true;
        look();
        isOurs = false;
        this.cue();
      }),
      hub.onMisfit(doubtEverything),
      hub.onStatus((connected) => {
        this.connected.set(connected);
        if (!connected) this.reload();
        // What was read a moment ago lacks only what pushes would have told meanwhile.
        else if (performance.now() - startedAt < this.source.offlinePollMs && !this.counts.get()?.error) this.cue();
        else doubtEverything();
        startedAt = Number.NEGATIVE_INFINITY;
      }),
    ];
    this.connected.set(hub.connected);
    void hub.keepConnected();
    this.reload();
    return () => {
      this.stopped = true;
      clearTimeout(this.poll);
      for (const unsubscribe of subscriptions) unsubscribe();
    };
  }

  private readonly cue = (): void => {
    this.cued = true;
    this.reload();
  };

  private readonly reload = coalesced(async () => {
    if (this.stopped) return;
    const { hub, read, onlinePollMs, offlinePollMs } = this.source;
    const { cued } = this;
    this.cued = false;
    clearTimeout(this.poll);
    if (cued) this.queues.fire();
    const counts = await read();
    if (this.stopped) return;
    const before = this.counts.get();
    if (!isDeepStrictEqual(counts, before)) {
      this.counts.set(counts);
      if (!cued && before) this.queues.fire();
    }
    this.poll = setTimeout(this.reload, hub.connected && !counts.error ? onlinePollMs : offlinePollMs);
  });
}
