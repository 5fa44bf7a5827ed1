import { isoTime } from './time.ts';

/** The server's time, carried forward on a monotonic clock so that a change of the local time moves nothing. */
export class ServerClock {
  private origin = Date.now() - performance.now();
  /** Until a reply has told us, the time is only this machine's. */
  synced = false;

  now(): Date {
    return new Date(this.origin + performance.now());
  }

  /** Learns from a reply stamped `serverTime`, whose request left and came back at these monotonic times. */
  observe(serverTime: number, sentAt: number, receivedAt: number): void {
    // The stamp was made between the two. Move only as far as that requires, so countdowns do not jitter.
    const earliest = serverTime - receivedAt;
    const latest = serverTime - sentAt;
    this.origin = this.synced ? Math.min(latest, Math.max(earliest, this.origin)) : earliest;
    this.synced = true;
  }
}

/** One moment as ISO 8601, by the server's clock and by this machine's. */
export interface Stamp {
  time: string;
  hostTime?: string | undefined;
}

export const stampAt = (serverTime: Date): Required<Stamp> => ({
  time: isoTime(serverTime),
  hostTime: isoTime(new Date(Date.now())),
});

/** Stamps are in whole seconds, and our idea of the server's clock may be a little off. */
export const clockSlackMs = 5000;

/**
 * The time that has surely passed. Either clock may have jumped, so the slower one counts, unless it has gone
 * backwards: then it is the one that is wrong.
 */
export function elapsedSince({ time, hostTime }: Stamp, serverTime: Date): number {
  const readings = [+serverTime - Date.parse(time), Date.now() - Date.parse(hostTime ?? '')];
  const believable = readings.filter((elapsed) => elapsed > -clockSlackMs);
  return believable.length > 0 ? Math.min(...believable) : 0;
}
