import { type Signed, Table } from './table.ts';

export interface Hold extends Signed {
  kind: 'up' | 'down';
  id: string;
  note: string;
}

export const holds = new Table<Hold>('holds', ({ kind, id }) => ({ kind, id }));
