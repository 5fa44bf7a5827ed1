import type { Phrase } from '../../text/phrase.ts';
import type { Limits } from './limits.ts';
import type { Plan } from './plan.ts';

/** How the console or a command wants a plan to be carried out. */
export interface Front {
  name: 'console' | 'command';
  /** A person will read the review. */
  asks?: boolean | undefined;
  dryRun?: boolean | undefined;
  /** The codes of the guards that are passed. */
  accept?: readonly string[] | undefined;
  /** The guards that only show stop a change too. */
  holdFlagged?: boolean | undefined;
  /** The guards that only show are run although nobody is asked, so that the report and the journal have them. */
  checksAll?: boolean | undefined;
  /** Nobody named the targets: they are whatever this queue had, or this statement matched. */
  sweep?: 'up' | 'down' | 'rebate' | 'order' | 'statement' | undefined;
  limits?: Limits;
  /** Send only the oldest so many. */
  take?: number | undefined;
  /** Payments already made under this key are not made again. */
  key?: string | undefined;
  /** A second request is meant, where the same is waiting or was rejected. */
  repeat?: boolean | undefined;
  concurrency?: number | undefined;
  /** Stops the sending; what is in flight is waited for. */
  signal?: AbortSignal;
  onProgress?(finished: number, total: number): void;
  onNotice?(message: Phrase): void;
}

/** A person is looking at this one item. What moves no money is one item to them, however many requests it takes. */
export const isSingleInConsole = ({ changes }: Plan, { name }: Front): boolean =>
  name === 'console' && (changes.length === 1 || changes.every(({ amount }) => !amount));
