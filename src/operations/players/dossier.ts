// What the player's page shows. A part that cannot be read says so, and costs no other.

import { listUsers } from '../../api/players/users.ts';
import { explain, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { firstPage } from '../../domain/paging.ts';
import { pastWeek } from '../../domain/time.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { whereaboutsOf } from '../money/whereabouts.ts';
import { careLines } from './care/player.ts';
import { PlayerFacts } from './facts.ts';
import { accountTypes, findPlayer, findPlayers, noSuchPlayer } from './lookup.ts';
import { notesOn } from './notes.ts';
import { sinceLastTopUp, timelineOf, weekPart } from './timeline.ts';

const kinds = [
  { by: 'registerIP', label: t('注册IP', 'Registration IP') },
  { by: 'lastLogIP', label: t('最后登录IP', 'Last login IP') },
] as const;

/** Those who registered or were last seen on this IP. The server's search may be loose, so each is checked here. */
async function playersOn({ api }: Session, ip: string) {
  const pages = await Promise.all(kinds.map(({ by }) => listUsers(api, { by, value: ip }, firstPage)));
  const found = pages.flatMap(({ rows }) => rows).filter((player) => kinds.some(({ by }) => player[by] === ip));
  return {
    players: [...new Map(found.map((player) => [player.id, player])).values()],
    hasMore: pages.some(({ rows, total }) => total > rows.length),
  };
}

/** A payout account or an IP address, with the other players who share it. */
export interface SharedDetail {
  /** The account's type, or which address it is. */
  label: Phrase;
  value: string;
  /** The account's holder, or the address's place. */
  detail: string;
  others: { id: Id; name: string }[];
  /** The server has more players on it than were read. */
  hasMore: boolean;
}

async function accountLinks(facts: PlayerFacts): Promise<SharedDetail[]> {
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

/** A player's two addresses, each with the other players found on it. */
export async function addressLinks(session: Session, userId: Id): Promise<SharedDetail[]> {
  const player = await findPlayer(session, userId);
  if (!player) throw new InputError(noSuchPlayer);
  return Promise.all(
    kinds.map(async ({ by, label }) => {
      const value = player[by];
      const { players, hasMore } = value ? await playersOn(session, value) : { players: [], hasMore: false };
      const others = players.filter(({ id }) => id !== userId);
      return { label, value, detail: player[`${by}Address`], others, hasMore };
    }),
  );
}

export type ValueOrFailure<T> = { value: T; failure?: undefined } | { value?: undefined; failure: Phrase };

const reading = <T>(read: Promise<T>): Promise<ValueOrFailure<T>> =>
  read.then(
    (value) => ({ value }),
    (error) => ({ failure: explain(error) }),
  );

/** The parts that change while the page is open. */
export async function loadActivity(session: Session, id: Id) {
  const facts = new PlayerFacts(session, id);
  const [orders, sinceTopUp, timeline, notes, care, totals] = await Promise.all([
    reading(whereaboutsOf(facts)),
    reading(sinceLastTopUp(facts)),
    reading(timelineOf(facts, pastWeek(session.now()))),
    reading(Promise.resolve().then(() => notesOn(session, id))),
    careLines(facts),
    weekPart(facts),
  ]);
  return { orders, sinceTopUp, timeline, notes, care, totals };
}

export async function loadLinks(session: Session, id: Id) {
  const facts = new PlayerFacts(session, id);
  const [accounts, addresses] = await Promise.all([reading(accountLinks(facts)), reading(addressLinks(session, id))]);
  return { accounts, addresses };
}

export type Dossier = Partial<Awaited<ReturnType<typeof loadActivity>> & Awaited<ReturnType<typeof loadLinks>>>;
