// The journal's format: one JSON object to a line.
import * as v from 'valibot';

export const journalVersion = 1;

const text = v.optional(v.string());
const time = v.pipe(v.string(), v.isoTimestamp());
const wording = v.union([v.string(), v.object({ zh: v.string(), en: v.string() })]);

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

const intent = v.object({
  type: v.literal('intent'),
  /** Also the reference at the end of a payment's remark. */
  id: v.string(),
  time,
  run: v.string(),
  operator: v.string(),
  osUser: v.string(),
  front: v.string(),
  action: v.string(),
  target: text,
  userId: text,
  /** A decimal as text, so that no reader rounds it. */
  amount: v.optional(v.pipe(v.string(), v.regex(/^-?\d+(\.\d+)?$/))),
  /** The amount counts towards the daily total. */
  movesPoints: v.optional(v.boolean()),
  reason: text,
  label: wording,
  edits: v.optional(v.array(wording)),
  key: text,
  /** The limit that the operator passed by typing the amount. */
  overrode: text,
  /** A doubt about it does not stay open. */
  minor: v.optional(v.boolean()),
  probe: v.optional(probe),
});

const outcome = v.object({
  type: v.literal('outcome'),
  id: v.string(),
  time,
  outcome: v.picklist(['done', 'refused', 'notSent', 'unknown']),
  message: wording,
  /** The server replied, so the request is no longer running. */
  answered: v.optional(v.boolean()),
  /** Who settled it by hand. */
  by: text,
});

/** A set of payments begun under a key. */
const batch = v.object({ type: v.literal('batch'), time, key: v.string(), digest: v.string() });

export const line = v.variant('type', [intent, outcome, batch]);

export type Probe = v.InferOutput<typeof probe>;
export type Intent = v.InferOutput<typeof intent>;
export type OutcomeLine = v.InferOutput<typeof outcome>;
export type BatchLine = v.InferOutput<typeof batch>;
export type Line = v.InferOutput<typeof line>;
