// The other players who share a payout account or an IP address with one.
import type { Id } from '../../domain/ids.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { PlayerFacts } from './facts.ts';
import { checkAddresses } from './ip-check.ts';
import { accountTypes, findPlayers } from './lookup.ts';

export interface Link {
  /** The account's type, or which address it is. */
  label: Phrase;
  value: string;
  /** The account's holder, or the address's place. */
  detail: string;
  others: { id: Id; name: string }[];
  /** The server has more players on it than were read. */
  hasMore: boolean;
}

export async function accountLinks(facts: PlayerFacts): Promise<Link[]> {
  const accounts = await facts.accounts();
  const sharers = await Promise.all(accounts.map(({ payNo }) => (payNo ? facts.othersOn(payNo) : [])));
  const players = await findPlayers(facts.session, sharers.flat());
  return accounts.map(({ payType, payName, payNo }, at) => ({
    label: choiceCell(payType ?? '—', accountTypes, fixedOptionsOnly).text,
    value: payNo,
    detail: payName,
    others: [...new Set(sharers[at])].map((id) => ({ id, name: players.get(id)?.name ?? '' })),
    hasMore: false,
  }));
}

export const addressLinks = async ({ session, id }: PlayerFacts): Promise<Link[]> =>
  (await checkAddresses(session, id)).map(({ ip, place, ...rest }) => ({ ...rest, value: ip, detail: place }));
