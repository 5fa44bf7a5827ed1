// A yes proves only that the server ran something: a misnamed field binds as 0 or false. So the first write of each
// kind is a trial. It goes alone and is read back, and the record keeps what it showed.

import type { Intent, Probe } from '../../state/record/entry.ts';
import { digestOf } from '../../state/record/folder.ts';
import { type KindStanding, standings } from '../../state/record/tables.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { isInFlight, journalOf, recordOf, signedNow, whoIs } from '../record/entries.ts';
import type { Session } from '../session.ts';
import { defineTrait } from './guard.ts';
import type { Change, Plan } from './plan.ts';

/** Its kind of write, where neither its probe nor its plan's action tells the call. */
export const sends = defineTrait<string>();

export const paymentKinds = { up: 'points.send', down: 'points.deduct', goodwill: 'rebates.grant' };

function kindOfProbe(probe: Probe): string {
  if (probe.kind === 'payment') return paymentKinds[probe.method];
  if (probe.kind === 'rebate') return probe.confirm ? 'rebates.confirm' : 'rebates.cancel';
  return probe.state === 1 ? 'orders.approve' : 'orders.cancel';
}

export function kindOf(change: Change, { local, action }: Plan): string | undefined {
  if (local || change.decided) return undefined;
  return sends.of(change) ?? (change.probe ? kindOfProbe(change.probe) : action);
}

export const dialectDigest = ({ api }: Session): string => digestOf(JSON.stringify(api.dialect));

/** A proof holds under its own dialect. A block holds for everyone, except for its finder once their dialect differs. */
export function standingOf(session: Session, kind: string): KindStanding | undefined {
  const dialect = dialectDigest(session);
  const isFinder = ({ profile, osUser }: KindStanding) => profile === session.name && osUser === whoIs(session).osUser;
  return standings
    .where(recordOf(session), 'kind = ?', kind)
    .findLast((row) => row.dialect === dialect || (row.blocked && !isFinder(row)));
}

/** Set if the change can be read back, and its kind has not been proved. */
export function trialOf(session: Session, change: Change, plan: Plan): Intent['trial'] {
  const kind = (change.probe || (change.readBack && plan.alwaysReadBack && !plan.minor)) && kindOf(change, plan);
  return kind && !standingOf(session, kind) ? { kind, dialect: dialectDigest(session) } : undefined;
}

export const isOnTrial = (session: Session, kind: string): boolean =>
  journalOf(session)
    .openEntries()
    .some((entry) => entry.trial?.kind === kind && isInFlight(session, entry));

/** Call it inside a transaction. */
export function addStanding(
  session: Session,
  found: Omit<KindStanding, 'profile' | 'operator' | 'osUser' | 'time'>,
): void {
  standings.add(recordOf(session), { ...found, profile: session.name, ...signedNow(session) });
}

export const describeBlock = (kind: string, why?: Phrase): Phrase =>
  joined(
    [
      t(
        `${kind} 已停用：请用 lotdesk doctor --har 改正接口约定；确认无误则执行 lotdesk doctor --unblock ${kind}`,
        `${kind} is blocked: mend the dialect with lotdesk doctor --har, or if nothing is wrong run lotdesk doctor --unblock ${kind}`,
      ),
      why,
    ],
    t('。', '. '),
  );
