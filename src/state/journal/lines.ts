// The journal's format: one JSON object to a line.
import * as v from 'valibot';

const journalVersion = 1;

const text = v.optional(v.string());
export const time = v.pipe(v.string(), v.isoTimestamp());
/** `time` is by the server's clock. */
const stamp = { time, hostTime: v.optional(time) };
export const wording = v.union([v.string(), v.object({ zh: v.string(), en: v.string() })]);
/** As text, so that no reader rounds it. */
export const decimal = v.pipe(v.string(), v.regex(/^-?\d+(\.\d+)?$/));

/** How a later run can look for the change. `near` is the order's or rebate's own time. */
const probe = v.variant('kind', [
  v.object({
    kind: v.literal('order'),
    direction: v.picklist(['up', 'down']),
    state: v.number(),
    near: v.nullable(time),
  }),
  v.object({ kind: v.literal('rebate'), confirm: v.boolean(), near: v.nullable(time) }),
  v.object({ kind: v.literal('payment'), method: v.picklist(['up', 'down', 'goodwill']) }),
]);

export const payee = v.object({ payType: v.nullable(v.string()), payName: v.string(), payNo: v.string() });

/** A line of a statement. `time` is the start of the second, minute or day that `precision` names. */
const receipt = v.object({
  account: v.string(),
  ref: v.string(),
  time,
  precision: v.picklist(['second', 'minute', 'day']),
  amount: v.string(),
  name: v.string(),
  memo: v.string(),
  /** Where it stood, for a person who wants to find it again. */
  file: v.string(),
  line: v.number(),
});

/** A field as it would be typed. `to` is missing where only the server knew it, and both where `lost` says why. */
const editedField = v.object({
  name: v.string(),
  from: text,
  to: text,
  lost: text,
});

/** What it takes to reverse an edit. `editor` is the action of the editor that made it. */
const undo = v.object({ editor: v.string(), fields: v.array(editedField) });

const person = v.object({ operator: v.string(), osUser: v.string() });

/** What a request would have done. `from` is the figure that its amount replaces: a rebate's, or a member's balance. */
const asks = v.object({
  action: v.string(),
  /** The server's id for the requester, whose sign-in name may be spelt in several ways. */
  operatorId: text,
  probe: v.optional(probe),
  receipt: v.optional(receipt),
  from: v.optional(decimal),
});

const answers = v.object({ request: v.string(), askedBy: person, answeredBy: person });

const intent = v.object({
  type: v.literal('intent'),
  /** Also the reference at the end of a payment's remark. */
  id: v.string(),
  ...stamp,
  run: v.string(),
  operator: v.string(),
  /** The nickname and the id, by which the server may name the operator too. */
  alsoKnownAs: v.optional(v.array(v.string())),
  osUser: v.string(),
  front: v.string(),
  action: v.string(),
  target: text,
  userId: text,
  amount: v.optional(decimal),
  /** The amount counts towards the daily total. */
  movesPoints: v.optional(v.boolean()),
  reason: text,
  label: wording,
  payee: v.optional(payee),
  /** The name of the transfer run that lists, settles or releases this withdrawal. */
  transferRun: text,
  /** The day on whose total the amount was counted, and from which it is now taken off: the transfer failed. */
  givesBack: text,
  /** The money that paid for a top-up. It pays for no other while this entry may count. */
  receipt: v.optional(receipt),
  /** What was not clear when it was sent. Missing where its checks had not all been made and none had flagged it. */
  flags: v.optional(v.array(wording)),
  edits: v.optional(v.array(wording)),
  undo: v.optional(undo),
  /** For an export that is applied: the digest of each value that is sent, by that of its field. */
  sets: v.optional(v.record(v.string(), v.string())),
  /** It is a request for a second operator, and moves nothing itself. */
  asks: v.optional(asks),
  /** The request that it carries out, grants or rejects. */
  answers: v.optional(answers),
  key: text,
  /** The sign-in that it creates, or whose password it sets. */
  signIn: text,
  /** The guards that the operator chose to pass, comma-separated. */
  overrode: text,
  /** A doubt about it does not stay open. */
  minor: v.optional(v.boolean()),
  probe: v.optional(probe),
  /** How long its run would wait for the reply. */
  timeoutSeconds: v.optional(v.number()),
});

const outcome = v.object({
  type: v.literal('outcome'),
  id: v.string(),
  ...stamp,
  outcome: v.picklist(['done', 'skipped', 'refused', 'notSent', 'unknown']),
  message: wording,
  /** The server replied, so the request is no longer running. */
  answered: v.optional(v.boolean()),
  /** It was settled afterwards, so whoever started it was never told. */
  late: v.optional(v.boolean()),
  /** Who settled it by hand. */
  by: text,
});

/** A set of payments begun under a key. */
const batch = v.object({ type: v.literal('batch'), ...stamp, key: v.string(), digest: v.string() });

/** A person has dealt with the damage above this line. `closedKeys` are the digests of keys whose past is lost. */
const repair = v.object({ type: v.literal('repair'), ...stamp, by: v.string(), closedKeys: v.array(v.string()) });

const line = v.variant('type', [intent, outcome, batch, repair]);

/** What a crash in mid-write leaves: the beginning of a line, and nothing wrong with it but that it stops. */
function isTorn(text: string, { message }: Error): boolean {
  const stoppedAt = Number(/position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : 0));
  return text.startsWith('{') && stoppedAt >= text.length;
}

export function parseLine(text: string): Line | 'torn' | 'unreadable' | 'newer' {
  try {
    const json = JSON.parse(text);
    if (Number(json?.v) > journalVersion) return 'newer';
    const result = v.safeParse(line, json);
    return result.success ? result.output : 'unreadable';
  } catch (error) {
    return isTorn(text, error as Error) ? 'torn' : 'unreadable';
  }
}

/** Its fields come in the schema's order, so a line that was read is written again letter for letter. */
export const formatLine = (each: Line): string => JSON.stringify({ v: journalVersion, ...v.parse(line, each) });

export type Probe = v.InferOutput<typeof probe>;
export type EditedField = v.InferOutput<typeof editedField>;
export type Payee = v.InferOutput<typeof payee>;
export type Intent = v.InferOutput<typeof intent>;
export type OutcomeLine = v.InferOutput<typeof outcome>;
export type BatchLine = v.InferOutput<typeof batch>;
export type Line = v.InferOutput<typeof line>;
export type ReceiptRecord = v.InferOutput<typeof receipt>;
