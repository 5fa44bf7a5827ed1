import type { Id } from '../../domain/ids.ts';
import { Money } from '../../domain/money.ts';
import type { EditedField, Intent, Payee, Probe, Receipt } from '../../state/record/entry.ts';
import type { ApprovalRequest } from '../../state/record/requests.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';

export const outcomeLabels = {
  done: t('完成', 'done'),
  refused: t('被拒', 'refused'),
  skipped: t('跳过', 'skipped'),
  held: t('搁置', 'held'),
  notSent: t('未发送', 'not sent'),
  unknown: t('结果不明', 'unknown'),
  planned: t('计划', 'planned'),
};

export type Outcome = keyof typeof outcomeLabels;

export interface Verdict {
  outcome: Outcome;
  message: Phrase;
  /** The code of the guard that stopped it. */
  guard?: string;
  /** The request for a second operator that it is about, and whether this run made it. */
  request?: string | undefined;
  isNewRequest?: boolean;
}

export const skipped = (message: Phrase): Verdict => ({ outcome: 'skipped', message });
export const refused = (message: Phrase): Verdict => ({ outcome: 'refused', message });
export const held = (message: Phrase): Verdict => ({ outcome: 'held', message });
export const notSent = (message: Phrase): Verdict => ({ outcome: 'notSent', message });

export const inDoubt = (cause: Phrase): Verdict => ({
  outcome: 'unknown',
  message: joined([t('请先核实，不要重做', 'Check before repeating it'), cause], t('：', ': ')),
});

/** The server said yes, and what can be read back neither bears that out nor speaks against it. */
export const onItsWord: Sighting = { outcome: 'done', message: '' };

export const wentAstray = (what: Phrase): Sighting => ({
  outcome: 'unknown',
  seen: 'otherwise',
  message: joined([t('注意！服务器做的与要求的不同', 'WARNING! The server did something else'), what], t('：', ': ')),
});

/**
 * What a look at the server found: a record with our reference, the change without such proof, no sign of it, or
 * something else.
 */
export type Finding = 'ours' | 'applied' | 'absent' | Sighting;

export interface Sighting extends Verdict {
  /** `asAsked`: it is there, though nothing says whose doing it is. `otherwise`: our request did something else. */
  seen?: 'asAsked' | 'otherwise' | undefined;
  /** For the journal: the fields that a save left other than it was asked to. */
  moved?: EditedField[] | undefined;
}

/** One field of an edit, as people read it. Secrets are masked before they get here: this goes in the journal. */
export interface Edit {
  label: Phrase;
  from: Phrase;
  to: Phrase;
}

/** A trait with its value; see `defineTrait`. */
export interface Tag {
  trait: unknown;
  value: unknown;
}

/** One thing to change on the server. */
export interface Change {
  /** The order, rebate, lottery or other record. */
  id?: string | undefined;
  userId?: Id | undefined;
  /** The player's, where it was looked up. */
  nickname?: string | undefined;
  /** Points that move. Limits and totals count this. */
  amount?: Money | undefined;
  reason?: string | undefined;
  /** Names the target for a person; the player and the amount are shown beside it. */
  label: Phrase;
  /** An order's method, name and account. `method` is the name of `payType`. */
  payee?: (Payee & { method: Phrase }) | undefined;
  /** The statement's line that pays for it. It goes in the journal, which spends it. */
  receipt?: Receipt;
  /** The transfer list that it is approved for, or is on. */
  transferList?: string | undefined;
  edits?: readonly Edit[];
  /** More for its journal entry. */
  journal?: Partial<Intent> | undefined;
  /** What it is, as the guards of its area know it. */
  traits?: readonly Tag[] | undefined;
  /** Warnings that were known when it was planned. */
  flags?: readonly Phrase[];
  /** What `amount` was before the operator edited it. */
  adjustedFrom?: Money | undefined;
  /** The request that it carries out or rejects. */
  answers?: ApprovalRequest | undefined;
  /** In place of the plan's wording for success. */
  done?: Phrase | undefined;
  /** Settled while planning: nothing is sent. */
  decided?: Verdict | undefined;
  /** Reads its target again just before sending. A verdict says that it is no longer as planned. */
  recheck?(): Promise<Verdict | undefined>;
  /** The one request. False is the server's no. `reference` goes at the end of a payment's remark. */
  send(reference: string): Promise<boolean>;
  /** Looks whether the change is there. Where nothing can be read back, a doubtful send can only be `unknown`. */
  readBack?(): Promise<Finding | undefined>;
  /** In place of `look`, for money: it goes in the journal, so that a later run can look too. */
  probe?: Probe;
  /** Since when it has been waiting. */
  since?: Date | null;
}

export interface ColumnUse {
  read: { header: string; as: string }[];
  ignored: string[];
}

export interface Plan {
  /** A stable name for the journal, as `orders.approve`. */
  action: string;
  title: Phrase;
  changes: readonly Change[];
  /** For a plan made from a file: which of its columns were read, and as what. */
  columns?: ColumnUse | undefined;
  /** What its checks say nothing about. */
  unchecked?: Phrase | undefined;
  /** The changes that are worth rechecking while the confirmation stands open, as their targets have left the queue. */
  leftQueue?(changes: readonly Change[]): Promise<readonly Change[]>;
  /** The reply does not prove the change, so look after every send. */
  alwaysReadBack?: boolean;
  /** One after another, and stop at the first that is not done. */
  inOrder?: boolean;
  /** Moves no points and changes no list, as a chat message: nothing reloads, and a doubt does not stay open. */
  minor?: boolean;
  /** Its amounts are being called off, or were counted when they left: the profile's limits and the day's total skip it. */
  uncounted?: boolean;
  /** It changes only our own record. Unless it has amounts or edits, a command does not ask. */
  local?: boolean;
  /** It replaces or joins records, so one that is in trouble does not stop it, and it writes its own entry. */
  mendsRecord?: boolean;
  /** What a person should know before saying yes, and afterwards. */
  notes?: readonly Phrase[];
  /** The same for a program. */
  facts?: object;
  /** Destructive: the operator must type the profile's name. */
  needsProfileName?: boolean;
  /** Sends several changes in one request, in place of their own `send`. */
  bulk?: { size: number; send(changes: readonly Change[]): Promise<boolean> };
  /** Completes the work once all is sent, and gives the results as they then stand. It never throws. */
  afterwards?(results: readonly Result[]): Promise<Result[]>;
  /** Wording for success (操作成功), for the server's no (操作失败), and for a yes that changed nothing. */
  messages?: { done?: Phrase; failed?: Phrase; unchanged?: Phrase };
}

/** A target that needs no request, or can have none. */
export const decidedChange = (target: Pick<Change, 'id' | 'label'>, decided: Verdict): Change => ({
  ...target,
  decided,
  send: () => Promise.reject(new Error('A decided change is never sent')),
});

export interface CheckResult {
  code: string;
  result: 'hit' | 'clear' | 'unknown';
  text: Phrase;
}

export interface Result extends Verdict {
  change: Change;
  /** Whatever was not found clear. */
  flags?: readonly Phrase[];
  checks?: readonly CheckResult[];
  /** Its request left. */
  sent?: boolean;
}

export interface Report {
  dryRun: boolean;
  /** In the order of the plan. */
  results: Result[];
  /** Why the batch ended early. */
  stoppedBy?: unknown;
  interrupted?: boolean;
}

export type Summary = Record<Outcome, number> & { amount: Money };

export function summarize({ results }: Report): Summary {
  const counts = { done: 0, refused: 0, skipped: 0, held: 0, notSent: 0, unknown: 0, planned: 0 };
  for (const { outcome } of results) counts[outcome]++;
  const counted = results.filter(({ outcome }) => outcome === 'done' || outcome === 'planned');
  return { ...counts, amount: totalOf(counted.map(({ change }) => change)) };
}

export const totalOf = (changes: readonly Change[]): Money => Money.sum(changes.map(({ amount }) => amount));
