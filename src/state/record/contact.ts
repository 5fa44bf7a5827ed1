// What has been learnt of the server: its dialect, and the kinds of write that it does, or does not do, as asked.
import type { Phrase } from '../../text/phrase.ts';
import type { Sql } from './database.ts';
import { type Signed, Table } from './table.ts';

/** A dialect setting, as `profile set` would take it. */
export const dialectRows = new Table<Signed & { key: string; value: string }>('dialect', ({ key }) => ({ key }));

export const storedDialect = (record: Sql): Record<string, string> =>
  Object.fromEntries(dialectRows.all(record).map(({ key, value }) => [key, value]));

/** A proof, or with `blocked` a block. */
export interface Standing extends Signed {
  kind: string;
  /** The digest of the dialect under which it was found, and the profile that found it. */
  dialect: string;
  profile: string;
  /** What was asked and what happened, or what differs. */
  blocked?: Phrase | undefined;
  /** `doctor` found it, and nothing was sent. */
  onPaper?: boolean | undefined;
  /** What was read back was as asked, but bore neither our reference nor our name. */
  unsigned?: boolean | undefined;
}

export const standings = new Table<Standing>('kinds', ({ kind }) => ({ kind }));
