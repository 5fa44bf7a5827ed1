// Who else a line might be from: the players whose ids its memo holds, and those who go by its name.
import { listUserAccounts } from '../../../api/players/users.ts';
import type { Id } from '../../../domain/ids.ts';
import { bulkPageSize, everyRow, type PageRequest } from '../../../domain/paging.ts';
import { groupBy, inPool } from '../../../domain/pool.ts';
import type { Session } from '../../../engine/session.ts';
import { findPlayers } from '../../players/lookup.ts';
import { partyIn } from './party.ts';

/** The server's ids have 63 bits. */
const mayBeId = (number: string) => /^[1-9]\d{0,17}$/.test(number);

export const playersAmong = async (session: Session, numbers: readonly string[]): Promise<Iterable<Id>> =>
  (await findPlayers(session, [...new Set(numbers)].filter(mayBeId))).keys();

export interface Holder {
  /** Undefined for an account that could not be read. */
  userId: Id | undefined;
  payName: string;
}

/** The payout accounts in these names, and perhaps others. It asks name by name if that takes fewer requests. */
export async function accountsNamed({ api }: Session, names: readonly string[]): Promise<Holder[]> {
  if (names.length === 0) return [];
  const reader = (payName?: string) => (page: PageRequest) => listUserAccounts(api, { payName }, page);
  const first = await reader()({ index: 1, size: bulkPageSize });
  if (first.rows.length === first.total) return first.rows;
  if (names.length * first.rows.length > first.total) {
    const { rows, unreadable, missing } = await everyRow(reader());
    if (unreadable.length + missing === 0) return rows;
  }
  const found: Holder[] = first.rows;
  await inPool(names, 8, async (payName) => {
    const { rows, unreadable, missing } = await everyRow(reader(payName));
    found.push(...rows, ...(unreadable.length + missing > 0 ? [{ userId: undefined, payName }] : []));
  });
  return found;
}

export const byFullName = (holders: readonly Holder[]): Map<string | undefined, Holder[]> =>
  groupBy(holders, ({ payName }) => partyIn(payName).full);
