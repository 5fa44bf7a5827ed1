import { type Signed, Table } from './table.ts';

export interface Note extends Signed {
  userId: string;
  text: string;
}

export const playerNotes = new Table<Note>('notes', ({ userId }) => ({ player: userId }));

export const handoverNotes = new Table<Omit<Note, 'userId'>>('shift_notes', ({ time }) => ({ at: Date.parse(time) }));
