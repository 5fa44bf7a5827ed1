/** The server's time, carried forward on a monotonic clock so that a change of the local time moves nothing. */
export class ServerClock {
  private origin = Date.now() - performance.now();
  private synced = false;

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
