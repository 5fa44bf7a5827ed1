// What the journal keeps of a write: its intent, and then its outcomes.

import type { Stamp } from '../../domain/clock.ts';
import { Money } from '../../domain/money.ts';
import { type Day, dayOf } from '../../domain/time.ts';
import type { Phrase } from '../../text/phrase.ts';

/** How a later run can look for the change. `near` is the order's or rebate's own time. */
export type Probe =
  | { kind: 'order'; direction: 'up' | 'down'; state: number; near: string | null }
  | { kind: 'rebate'; confirm: boolean; near: string | null }
  | { kind: 'payment'; method: PaymentMethod };

export type PaymentMethod = 'up' | 'down' | 'goodwill';

export interface Payee {
  payType: string | null;
  payName: string;
  payNo: string;
}

/** A line of a statement. `time` is the start of the second, minute or day that `precision` names. */
export interface Receipt {
  account: string;
  ref: string;
  time: string;
  precision: 'second' | 'minute' | 'day';
  amount: string;
  name: string;
  memo: string;
  /** Where it stood, for a person who wants to find it again. */
  file: string;
  line: number;
}

/** A field as it would be typed. `to` is missing where only the server knew it, and both where `lost` says why. */
export interface EditedField {
  name: string;
  from?: string | undefined;
  to?: string | undefined;
  lost?: string | undefined;
}

interface Person {
  operator: string;
  osUser: string;
}

/** What a request would have done. */
interface Asks {
  action: string;
  /** The server's id for the requester, whose sign-in name may be spelt in several ways. */
  operatorId?: string | undefined;
  probe?: Probe | undefined;
  receipt?: Receipt | undefined;
  /** The figure that its amount replaces: a rebate's, or a member's balance. */
  from?: string | undefined;
  /** The reference that its key gives the payment. */
  reference?: string | undefined;
}

type Optional<Fields> = { [Name in keyof Fields]?: Fields[Name] | undefined };

interface Details {
  /** The nickname and the id, by which the server may name the operator too. */
  alsoKnownAs: string[];
  target: string;
  userId: string;
  /** As text, so that no reader rounds it. */
  amount: string;
  /** The amount counts towards the daily total. */
  movesPoints: boolean;
  reason: string;
  payee: Payee;
  /** A derived reference. It is the entry's id too, unless an earlier try has that. */
  reference: string;
  /** The transfer list that this withdrawal is approved for, or is on. */
  transferList: string;
  /** The money that paid for a top-up. It pays for no other while this entry may count. */
  receipt: Receipt;
  /** What was not clear when it was sent. Missing where its checks had not all been made and none had flagged it. */
  flags: Phrase[];
  edits: Phrase[];
  /** What it takes to reverse an edit. `editor` is the action of the editor that made it. */
  undo: { editor: string; fields: EditedField[] };
  /** For an export that is applied: the digest of each value that is sent, by that of its field. */
  sets: Record<string, string>;
  /** It is a request for a second operator, and moves nothing itself. */
  asks: Asks;
  /** The request that it carries out or rejects. */
  answers: { request: string; askedBy: Person; answeredBy: Person };
  key: string;
  /** The sign-in that it creates, or whose password it sets. */
  signIn: string;
  /** The guards that the operator chose to pass, comma-separated. */
  overrode: string;
  /** A doubt about it does not stay open. */
  minor: boolean;
  probe: Probe;
  /** Its kind of write was not proved under this dialect, so it goes alone and is read back. */
  trial: { kind: string; dialect: string };
  /** How long its run would wait for the reply. */
  timeoutSeconds: number;
}

export interface Intent extends Stamp, Person, Optional<Details> {
  id: string;
  run: string;
  /** `server`: it was not written when it was sent, but learnt from the server afterwards. */
  front: 'console' | 'command' | 'server';
  action: string;
  label: Phrase;
}

export interface Ending extends Stamp {
  outcome: 'done' | 'skipped' | 'refused' | 'notSent' | 'unknown';
  message: Phrase;
  /** The server replied, so the request is no longer running. */
  answered?: boolean | undefined;
  /** It was settled afterwards, so whoever started it was never told. */
  late?: boolean | undefined;
  /** Who settled it by hand. */
  by?: string | undefined;
  /** The fields that a save left other than it was asked to, each with its old value. */
  moved?: EditedField[] | undefined;
}

/** An intent, and the last word on it. */
export interface Entry extends Intent {
  day: Day;
  result?: Ending | undefined;
  /** Whoever started it may have been told "unknown", or nothing at all. */
  wasInDoubt?: boolean;
  moved?: EditedField[] | undefined;
}

/** What tells how long an entry's request may be running. */
export type Running = Stamp & Pick<Intent, 'timeoutSeconds'> & { reference: string };

export function entryOf(intent: Intent, endings: readonly Ending[]): Entry {
  // A late "unknown" never reopens what has been settled.
  const counted = endings.filter(({ outcome }, at) => at === 0 || outcome !== 'unknown');
  const wasInDoubt = counted.some(({ outcome, late, by }) => outcome === 'unknown' || late || by !== undefined);
  const moved = endings[0]?.moved;
  return { ...intent, day: dayOf(new Date(intent.time)), result: counted.at(-1), wasInDoubt, ...(moved && { moved }) };
}

/** What stands at the end of a payment's remark. */
export const referenceOf = ({ reference, id }: Intent): string => reference ?? id;

export const entryAmount = ({ amount }: Intent): Money => Money.of(amount ?? 0);

export const isOpen = ({ result, minor }: Entry): boolean => !minor && (!result || result.outcome === 'unknown');

/** It was done, or may have been. A request that found its work done may yet have been what did it. */
export const mayCount = ({ result }: Pick<Entry, 'result'>): boolean =>
  !result || ['unknown', 'done', 'skipped'].includes(result.outcome);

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

/** Whose manual credits this adds to, if it is one. A member whose player is not known counts alone. */
export function creditedIn(
  intent: Pick<Intent, 'action' | 'probe' | 'target' | 'userId' | 'amount'>,
): string | undefined {
  const { action, probe, target, userId, amount = '-' } = intent;
  if (probe?.kind === 'payment') return probe.method === 'down' ? undefined : userId;
  return action === 'members.balance' && !amount.startsWith('-') ? (userId ?? `member ${target}`) : undefined;
}

/** What two requests must share to be about the same thing. */
export const askedSubject = (intent: Intent): string =>
  subjectOf({ ...intent, probe: intent.asks?.probe }) ?? `${intent.asks?.action} ${intent.target}`;
