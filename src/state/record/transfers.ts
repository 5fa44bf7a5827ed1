// Withdrawals that are paid from a list: the points leave first, and the money afterwards.
import { derivedReference } from '../../domain/reference.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Sql, Value } from './database.ts';
import { isOpen, mayCount, type Payee, type Receipt } from './entry.ts';
import { Journal } from './journal.ts';
import { KeyedTable, RecordTable, type Signed } from './table.ts';

export type TransferState = 'owed' | 'listed' | 'paid' | 'failed' | 'returned';

/** It is signed by whoever took its last step. */
export interface Transfer extends Signed {
  /** The order's. */
  id: string;
  userId: string;
  amount: string;
  payee: Payee & { method: Phrase };
  /** When the order was placed, and when it was approved. */
  placedAt: string | null;
  approvedAt: string;
  state: TransferState;
  /** The list that it is on, or was last on. One that is owed has the list that it was approved for. */
  list: string;
  /** Our approval. The row is written before that leaves, and is a transfer only once that is done. */
  entry?: string | undefined;
  /** Why it failed. */
  reason?: Phrase | undefined;
  /** The outgoing line that shows it paid. */
  paidBy?: Receipt | undefined;
  /** The entry of a refund whose outcome is not known. It is read from the journal, and never stored. */
  refunding?: string | undefined;
}

export const isOpenState = (state: TransferState): boolean => state !== 'paid' && state !== 'returned';

/** One row for each withdrawal, so none is on two lists. */
export const transferRows = new KeyedTable<Transfer>('transfers', 'id', ({ id, list, state, approvedAt }) => ({
  id,
  list,
  isOpen: Number(isOpenState(state)),
  approvedAt: Date.parse(approvedAt),
}));

export interface TransferList extends Signed {
  name: string;
}

export const lists = new KeyedTable<TransferList>('lists', 'name', ({ name }) => ({ name }));

/** Where a list, or a copy of it, was written. */
export const listFiles = new RecordTable<{ list: string; path: string }>('list_files', (file) => file);

export const refundReference = (orderId: string): string => derivedReference('refund', orderId);

/** The journal has the last word on the approval and on a refund, so no crash leaves the two apart. */
function asItStands(journal: Journal, row: Transfer): Transfer[] {
  if (row.entry && journal.byId(row.entry)?.result?.outcome !== 'done') return [];
  const refund = journal
    .where('reference = ?', refundReference(row.id))
    .findLast((entry) => entry.userId === row.userId && mayCount(entry));
  if (!refund) return [row];
  const { id, operator, osUser, time } = refund;
  return [isOpen(refund) ? { ...row, refunding: id } : { ...row, state: 'returned', operator, osUser, time }];
}

/** Oldest first. */
export const transfersWhere = (record: Sql, condition: string, ...values: Value[]): Transfer[] =>
  transferRows
    .where(record, condition, ...values)
    .flatMap((row) => asItStands(new Journal(record), row))
    .sort((a, b) => Date.parse(a.approvedAt) - Date.parse(b.approvedAt) || a.id.localeCompare(b.id));

export const findTransfer = (record: Sql, id: string): Transfer | undefined => transfersWhere(record, 'id = ?', id)[0];

export const openTransfersIn = (record: Sql): Transfer[] =>
  transfersWhere(record, 'isOpen = 1').filter(({ state }) => isOpenState(state));

/** Call it inside a transaction. */
export const saveTransfer = (record: Sql, transfer: Transfer): void =>
  transferRows.put(record, { ...transfer, refunding: undefined });
