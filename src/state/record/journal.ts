// Every write, by its intent and its outcomes. Each question here is answered from an index, whatever the history.
import { clockSlackMs, type Stamp } from '../../domain/clock.ts';
import { Money } from '../../domain/money.ts';
import { newReference } from '../../domain/reference.ts';
import { addDays, type Day, dayOf, startOfDay } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import type { Sql, Value } from './database.ts';
import {
  askedSubject,
  type Ending,
  type Entry,
  entryAmount,
  entryOf,
  type Intent,
  isOpen,
  mayCount,
  type Receipt,
  type Running,
  referenceOf,
  subjectOf,
} from './entry.ts';
import { digestOf } from './folder.ts';
import { KeyedTable, RecordTable } from './table.ts';

/** For this long, the same payment again is taken for a retry. */
export const retryWindowMs = 24 * 3_600_000;

/** By whichever clock is ahead, so that a row is old only when both say so. */
const latestOf = ({ time, hostTime = time }: Stamp) => Math.max(Date.parse(time), Date.parse(hostTime));

/** Every rule that lasts a day finds its entries from here on. */
export const recentSince = (now: Date): number => Math.min(+now, Date.now()) - 2 * retryWindowMs;

export const intents = new RecordTable<Intent>('entries', (intent) => ({
  id: intent.id,
  day: dayOf(new Date(intent.time)),
  latest: latestOf(intent),
  player: intent.userId,
  subject: subjectOf(intent),
  key: intent.key,
  reference: intent.reference,
  receipt: intent.receipt?.amount,
  asks: intent.asks && askedSubject(intent),
  answers: intent.answers?.request,
}));

export const endings = new RecordTable<Ending & { id: string }>('outcomes', ({ id }) => ({ entry: id }));

/** A set of payments begun under a key. */
export const batches = new RecordTable<Stamp & { key: string; digest: string }>('batches', (batch) => ({
  digest: batch.digest,
  latest: latestOf(batch),
}));

/** Keys whose payments bear no derived reference, and whose entries were lost on `day`. */
export const closedKeys = new RecordTable<{ digest: string; day: Day }>('closed_keys', ({ digest }) => ({ digest }));

/** `moved`: points that moved, or may have. `host`: from its first entry to its end, by this machine's clock. */
interface DayTotal {
  day: Day;
  moved: string;
  host?: [from: number, until: number] | undefined;
}

const days = new KeyedTable<DayTotal>('days', 'day', ({ day, host }) => ({ day, hostUntil: host?.[1] }));

const spentLine = ({ account, ref, time, amount, name, memo, line }: Receipt) =>
  `line ${digestOf(JSON.stringify([account, ref, time, amount, name, memo, line]))}`;

/** What no second entry may have while this one may count. */
const spentBy = ({ receipt, reference, userId }: Pick<Intent, 'receipt' | 'reference' | 'userId'>): string[] => [
  ...(receipt ? [spentLine(receipt)] : []),
  ...(reference ? [`payment ${userId} ${reference}`] : []),
];

const movedBy = (entry: Entry | undefined): Money =>
  entry?.amount && entry.movesPoints && mayCount(entry) ? entryAmount(entry).abs() : Money.zero;

/** A doubt stops the next like payment, so whatever bears on one is among the last few. */
const mostAbout = 50;

const mostRunning = 16;

export class Journal {
  constructor(readonly record: Sql) {}

  /** Oldest first. */
  where(condition: string, ...values: Value[]): Entry[] {
    return this.withOutcomes(intents.where(this.record, condition, ...values));
  }

  byId(id: string): Entry | undefined {
    return this.where('id = ?', id)[0];
  }

  /** By its reference, as a person types it. */
  find(typed: string): Entry | undefined {
    const id = normalizeTyped(typed).replace(/^#/, '').toUpperCase();
    return this.where('reference = ?', id).findLast(mayCount) ?? this.byId(id);
  }

  get newest(): Intent | undefined {
    return intents.last(this.record);
  }

  /** Oldest first. Without a last day, all from the first on. */
  entriesOn(first: Day, last: Day = '9999'): Entry[] {
    const query = 'SELECT body, crc FROM entries WHERE day BETWEEN ? AND ? ORDER BY day, seq';
    return this.withOutcomes(this.record.bodies(query, first, last));
  }

  openEntries(): Entry[] {
    return this.where('id IN (SELECT entry FROM doubts)');
  }

  /** Of the newest payments that are open: when each was sent, or when its reply was given up on. */
  get running(): Running[] {
    const newest = `SELECT seq FROM doubts CROSS JOIN entries ON id = entry ORDER BY seq DESC LIMIT ${mostRunning}`;
    return this.where(`seq IN (${newest})`)
      .filter(({ probe, transferList }) => probe?.kind === 'payment' || transferList)
      .map((open) => {
        const { time, hostTime } = open.result ?? open;
        return {
          reference: referenceOf(open),
          time,
          hostTime,
          timeoutSeconds: open.result ? undefined : open.timeoutSeconds,
        };
      });
  }

  /** The latest entries on an order or rebate, or of one like payment, and any that is open. */
  about(subject: string): Entry[] {
    const latest = `SELECT seq FROM entries WHERE subject = ?1 ORDER BY latest DESC LIMIT ${mostAbout}`;
    const open = 'SELECT seq FROM doubts CROSS JOIN entries ON id = entry WHERE subject = ?1';
    return this.where(`seq IN (${open} UNION SELECT seq FROM (${latest}))`, subject);
  }

  /** Without a player, the entries that have none. */
  forPlayer(userId: string | undefined, since: number): Entry[] {
    return this.where('player IS ? AND latest >= ?', userId ?? null, since);
  }

  /** It differs once anything has been sent for this player, and again once its outcome is known. */
  markOf(userId: string, now: Date): string {
    const last = 'SELECT max(seq) FROM entries WHERE player = ?1 AND latest >= ?2';
    const open = 'SELECT count(*) FROM doubts CROSS JOIN entries ON id = entry WHERE player = ?1';
    return (
      this.record.all<{ mark: string }>(`SELECT (${last}) || ' ' || (${open}) AS mark`, userId, recentSince(now))[0]
        ?.mark ?? ''
    );
  }

  /** The entries that have spent this one's very line, or its reference. */
  spendersLike(intent: Pick<Intent, 'receipt' | 'reference' | 'userId'>): Entry[] {
    return spentBy(intent).flatMap((what) => this.where('id = (SELECT entry FROM spent WHERE what = ?)', what));
  }

  /** The wanted id, or a new one if that is taken. */
  freeId(wanted = newReference()): string {
    return this.record.all('SELECT 1 FROM entries WHERE id = ?', wanted).length > 0 ? this.freeId() : wanted;
  }

  /** The server's present day, and any that is not over by this machine's clock. */
  today(now: Date): DayTotal[] {
    const hostNow = Date.now();
    return days
      .where(this.record, 'seq IN (SELECT seq FROM days WHERE day = ? OR hostUntil > ?)', dayOf(now), hostNow)
      .filter(({ day, host }) => day === dayOf(now) || Number(host?.[0]) <= hostNow + clockSlackMs);
  }

  movedToday(now: Date): Money {
    return Money.sum(this.today(now).map(({ moved }) => Money.of(moved)));
  }

  /** An intent whose request is about to leave. It throws if its line or its reference is spent. */
  claim(intent: Intent): void {
    intents.add(this.record, intent);
    this.account(undefined, entryOf(intent, []), 'ABORT');
  }

  /** Something that has happened already, and is recorded even if it happened twice. */
  add(intent: Intent, ...outcomes: Ending[]): void {
    intents.add(this.record, intent);
    for (const ending of outcomes) endings.add(this.record, { ...ending, id: intent.id });
    this.account(undefined, entryOf(intent, outcomes));
  }

  end(id: string, ending: Ending): void {
    const before = this.byId(id);
    endings.add(this.record, { ...ending, id });
    this.account(before, this.byId(id) as Entry);
  }

  private withOutcomes(found: readonly Intent[]): Entry[] {
    return found.map((intent) => entryOf(intent, endings.where(this.record, 'entry = ?', intent.id)));
  }

  /** Keeps the tables that follow from the journal in step with an entry. */
  private account(before: Entry | undefined, entry: Entry, onClash: 'ABORT' | 'IGNORE' = 'IGNORE'): void {
    const { record } = this;
    const { id } = entry;
    if (isOpen(entry)) record.execute('INSERT OR IGNORE INTO doubts VALUES (?)', id);
    else if (before) record.execute('DELETE FROM doubts WHERE entry = ?', id);
    for (const what of spentBy(entry)) {
      if (mayCount(entry)) record.execute(`INSERT OR ${onClash} INTO spent VALUES (?, ?)`, what, id);
      else record.execute('DELETE FROM spent WHERE what = ? AND entry = ?', what, id);
    }
    this.addToDay(entry, movedBy(entry).minus(movedBy(before)));
  }

  private addToDay({ day, time, hostTime }: Entry, change: Money): void {
    if (change.sign === 0) return;
    const total = days.find(this.record, day);
    const from = Date.parse(hostTime ?? '');
    const until = from + +startOfDay(addDays(day, 1)) - Date.parse(time);
    const [earliest = from, latest = until] = total?.host ?? [];
    const host: DayTotal['host'] = hostTime ? [Math.min(from, earliest), Math.max(until, latest)] : total?.host;
    days.put(this.record, { day, moved: change.plus(Money.of(total?.moved ?? 0)).text, host });
  }
}
