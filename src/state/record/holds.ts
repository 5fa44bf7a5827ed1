import { type Signed, Table } from './table.ts';

export interface Hold extends Signed {
  kind: 'up' | 'down';
  id: string;
  note: string;
  /** Set where it is no hold of a person's, but the order's place in this transfer run. */
  run?: string;
}

export const holds = new Table<Hold>('holds', ({ kind, id }) => ({ kind, id }));
