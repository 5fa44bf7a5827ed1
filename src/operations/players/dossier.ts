// What the player's page shows. A part that cannot be read says so, and costs no other.
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Session } from '../../engine/session.ts';
import type { Phrase } from '../../text/phrase.ts';
import { week } from '../money/queue.ts';
import { whereaboutsOf } from '../money/whereabouts.ts';
import { careLines } from './care/player.ts';
import { PlayerFacts } from './facts.ts';
import { accountLinks, addressLinks } from './links.ts';
import { notesOn } from './notes.ts';
import { sinceLastTopUp, timelineOf, weekPart } from './timeline.ts';

export type Reading<T> = { value: T; failure?: undefined } | { value?: undefined; failure: Phrase };

const reading = <T>(read: Promise<T>): Promise<Reading<T>> =>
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
    reading(timelineOf(facts, week(session.now()))),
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
