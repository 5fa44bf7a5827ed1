import { closeSync, openSync, readSync, statSync } from 'node:fs';
import * as v from 'valibot';
import { GuardError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import type { Day } from '../../domain/time.ts';
import { t } from '../../text/phrase.ts';
import { type BatchLine, type Intent, journalVersion, type Line, line, type OutcomeLine } from './lines.ts';

/** An intent, and the last word on it. */
export interface Entry extends Intent {
  day: Day;
  result?: OutcomeLine;
}

export const isOpen = ({ result, minor }: Entry): boolean => !minor && (!result || result.outcome === 'unknown');

/** It was done, or may have been. */
export const mayCount = (entry: Entry): boolean => isOpen(entry) || entry.result?.outcome === 'done';

/** What two changes must share to get in each other's way: the order or rebate, or the like payment. */
export function subjectOf({
  probe,
  target,
  userId,
  amount,
}: Pick<Intent, 'probe' | 'target' | 'userId' | 'amount'>): string | undefined {
  if (probe?.kind === 'payment') return `payment ${probe.method} ${userId} ${amount}`;
  return probe && `${probe.kind === 'order' ? probe.direction : 'rebate'} ${target}`;
}

/** One day's file, read as it grows. A line that is torn or damaged is passed over and costs no other. */
export class DayLog {
  readonly entries = new Map<string, Entry>();
  readonly open = new Set<Entry>();
  readonly batches: BatchLine[] = [];
  readonly bySubject = new Map<string, Entry[]>();
  /** Points that moved, or may have. */
  moved = Money.zero;
  private offset = 0;

  constructor(
    readonly day: Day,
    private readonly path: string,
  ) {}

  catchUp(): this {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size <= this.offset) return this;
    const bytes = Buffer.allocUnsafe(size - this.offset);
    const file = openSync(this.path, 'r');
    const read = bytes.subarray(0, readSync(file, bytes, 0, bytes.length, this.offset));
    closeSync(file);
    const lines = read
      .toString()
      .split('\n')
      .map((text) => this.parse(text));
    // A last line that lacks only its line end is whole; any other is read again once it has one.
    this.offset += lines.at(-1) ? read.length : read.lastIndexOf('\n') + 1;
    for (const parsed of lines) if (parsed) this.apply(parsed);
    return this;
  }

  private parse(text: string): Line | undefined {
    let json: { v?: unknown } | null;
    try {
      json = text ? JSON.parse(text) : null;
    } catch {
      return undefined;
    }
    if (Number(json?.v) > journalVersion) {
      throw new GuardError(
        t(`${this.path} 来自更新的版本，请升级 lotdesk`, `${this.path} is from a newer lotdesk; upgrade`),
      );
    }
    const result = v.safeParse(line, json);
    return result.success ? result.output : undefined;
  }

  private apply(parsed: Line): void {
    if (parsed.type === 'batch') {
      this.batches.push(parsed);
    } else if (parsed.type === 'intent') {
      const entry = { ...parsed, day: this.day };
      const subject = subjectOf(entry);
      this.entries.set(entry.id, entry);
      if (subject) this.bySubject.set(subject, [...(this.bySubject.get(subject) ?? []), entry]);
      this.recount(entry, false);
    } else {
      const entry = this.entries.get(parsed.id);
      // A late "unknown" never reopens what has been settled.
      if (!entry || (entry.result && parsed.outcome === 'unknown')) return;
      const counted = mayCount(entry);
      entry.result = parsed;
      this.recount(entry, counted);
    }
  }

  private recount(entry: Entry, counted: boolean): void {
    if (isOpen(entry)) this.open.add(entry);
    else this.open.delete(entry);
    if (!entry.movesPoints || !entry.amount || counted === mayCount(entry)) return;
    const amount = Money.of(entry.amount).abs();
    this.moved = counted ? this.moved.minus(amount) : this.moved.plus(amount);
  }
}
