// What players have asked to be kept from. Both tables are only ever added to.
import { type Signed, Table } from './table.ts';

interface AboutPlayer extends Signed {
  userId: string;
  hostTime: string;
}

export interface Membership {
  TelId: string;
  MId: string;
}

export interface ExclusionLine extends AboutPlayer {
  /** Its last second; null records that a person has restored the player. */
  until: string | null;
  reason: string;
  /** The ban is older than the exclusion, and so has a cause of its own. */
  wasBanned?: boolean | undefined;
  /** A line with this repeats the exclusion that stands, to add a Telegram membership that it has turned off. */
  turnedOff?: Membership | undefined;
}

export const periods = ['daily', 'weekly', 'monthly'] as const;

export type Period = (typeof periods)[number];

export interface CapLine extends AboutPlayer {
  period: Period;
  /** Null removes the cap. */
  amount: string | null;
  /** It takes effect a day after it was asked for. */
  waits: boolean;
}

export const exclusionLines = new Table<ExclusionLine>('exclusions', ({ userId }) => ({ player: userId }));

export const capLines = new Table<CapLine>('top_up_limits', ({ userId }) => ({ player: userId }));
