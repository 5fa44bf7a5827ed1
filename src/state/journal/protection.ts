// What players have asked to be kept from. Both lists are only ever added to.
import * as v from 'valibot';
import { decimal, time } from './lines.ts';
import { SharedList } from './shared-list.ts';

const signed = { userId: v.string(), operator: v.string(), osUser: v.string(), time, hostTime: time };

const membership = v.object({ TelId: v.string(), MId: v.string() });

/** `until` is its last second; null records that a person has restored the player. */
const exclusion = v.object({
  ...signed,
  until: v.nullable(time),
  reason: v.string(),
  /** The ban is older than the exclusion, and so has a cause of its own. */
  wasBanned: v.optional(v.boolean()),
  /** A line with this repeats the exclusion that stands, to add a Telegram membership that it has turned off. */
  turnedOff: v.optional(membership),
});

export const periods = ['daily', 'weekly', 'monthly'] as const;

/** A null amount removes the cap. One that `waits` takes effect a day after it was asked for. */
const capChange = v.object({ ...signed, period: v.picklist(periods), amount: v.nullable(decimal), waits: v.boolean() });

export type Membership = v.InferOutput<typeof membership>;
export type ExclusionLine = v.InferOutput<typeof exclusion>;
export type CapLine = v.InferOutput<typeof capChange>;
export type Period = CapLine['period'];

export const exclusionLines = new SharedList('exclusions', {
  isSound: (item): item is ExclusionLine => v.is(exclusion, item),
});

export const capLines = new SharedList('top-up-limits', { isSound: (item): item is CapLine => v.is(capChange, item) });
