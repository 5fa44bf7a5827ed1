import { Table } from './table.ts';

/** What a quiet run has told. Losing a row costs one message, so records that are merged do not bring theirs. */
export interface Told {
  /** Digests of the thing, and of the command line that saw it last. */
  about: string;
  job: string;
  at: number;
}

export const told = new Table<Told>('told', ({ about, job, at }) => ({ about, job, at }));
