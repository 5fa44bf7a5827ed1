// What is known to be missing from a record, and when a person last answered for that.
import type { Phrase } from '../../text/phrase.ts';
import { Table } from './table.ts';

/** What could not be read when it was imported or merged. Writes stop while there is one; a repair removes them. */
export const gaps = new Table<{ text: Phrase }>('gaps');

interface Repair {
  /** By this machine's clock, in milliseconds. Whatever a profile saw before this need no longer be here. */
  at: number;
  /** By the server's. */
  time: string;
}

export const repairs = new Table<Repair>('repairs');
