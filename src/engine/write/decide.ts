// What a request came to. The reply is believed only as far as it proves something; the rest is read back.
import { stampAt } from '../../domain/clock.ts';
import {
  explain,
  type Fate,
  fateOf,
  GuardError,
  RefusedError,
  SignedOutError,
  TransportError,
} from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import type { Ending, Intent } from '../../state/record/entry.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { doneMessages } from '../messages.ts';
import { recordOf } from '../record/entries.ts';
import type { Batch, Tries } from './batch.ts';
import type { Claimed } from './claim.ts';
import {
  type Change,
  type Finding,
  inDoubt,
  notSent,
  type Plan,
  refused,
  type Sighting,
  skipped,
  type Verdict,
  wentAstray,
} from './plan.ts';
import { addStanding, describeBlock } from './proof.ts';
import { describeChange } from './wording.ts';

/** How a request ended. */
export type Reply = { accepted: boolean } | { error: unknown };

/** Settles the claimed items and journals their outcomes. Gives the next try, if the request may go again. */
export async function decide(batch: Batch, claimed: Claimed, reply: Reply, tries?: Tries): Promise<Tries | undefined> {
  const { session, plan } = batch.run;
  const fate = fateOfReply(reply);
  if (!plan.local && fate !== 'unsent') for (const change of claimed.keys()) batch.sent.add(change);
  const error = 'error' in reply ? reply.error : undefined;
  const again = batch.onFailure(error, tries);

  const stamp = stampAt(session.now());
  const endings = new Map<string, Ending>();
  let standing: Parameters<typeof addStanding>[1] | undefined;
  await inPool(claimed, batch.width, async ([change, intent]) => {
    const { trial } = intent;
    const look = () => readBack(batch, change, intent);
    const { shows, seen, moved, ...verdict } = await decisionOn(plan, change, reply, look, trial !== undefined);
    if (trial && shows === 'works') standing = { ...trial, unsigned: seen === 'asAsked' || undefined };
    if (trial && shows === 'fails') {
      standing = { ...trial, blocked: verdict.message };
      verdict.message = joined([verdict.message, describeBlock(trial.kind)], t('。', '. '));
      batch.stop(new GuardError(describeBlock(trial.kind)));
    }
    if (!again || verdict.outcome !== 'notSent') batch.settle(change, verdict);
    const outcome = verdict.outcome === 'held' || verdict.outcome === 'planned' ? 'notSent' : verdict.outcome;
    const answered = (outcome === 'unknown' && (fate === 'declined' || fate === 'ended')) || undefined;
    endings.set(intent.id, { ...stamp, outcome, message: verdict.message, moved, answered });
  });
  batch.countUnknown(
    [...endings.values()].some(({ outcome }) => outcome === 'unknown'),
    error,
  );

  const record = recordOf(session);
  await record.transact(() => {
    for (const [id, ending] of endings) record.journal.end(id, ending);
    if (standing) addStanding(session, standing);
  });
  return again;
}

async function readBack(batch: Batch, change: Change, intent: Intent): Promise<Finding | undefined> {
  const { session } = batch.run;
  const { probe } = change;
  try {
    return await (probe ? session.options.lookUp(session, intent, probe, session.now()) : change.readBack?.());
  } catch (error) {
    if (error instanceof TransportError || error instanceof SignedOutError) batch.stop(error);
    throw error;
  }
}

function fateOfReply(reply: Reply): Fate | 'accepted' {
  if ('error' in reply) return fateOf(reply.error);
  return reply.accepted ? 'accepted' : 'declined';
}

function causeOf({ messages }: Plan, reply: Reply): Phrase {
  if ('error' in reply) return explain(reply.error);
  if (!reply.accepted) return messages?.failed ?? doneMessages.failed;
  return (
    messages?.unchanged ??
    t('服务器回复成功，但读回时没有变化', 'The server said yes, but nothing had changed when read back')
  );
}

const byAnother = skipped(t('已是这个状态，但不是本次操作所为', 'Already so, though not by this request'));

interface Decision extends Sighting {
  /** What reading back showed of its kind of write. */
  shows?: 'works' | 'fails';
}

function failedTrial(change: Change, { title }: Plan, found: Phrase): Decision {
  const asked = joined([t('要求的是', 'asked:'), title, describeChange(change)]);
  const happened = joined([t('结果是', 'found:'), found]);
  return { ...wentAstray(joined([asked, happened], t('；', '; '))), shows: 'fails' };
}

const noSign = t('服务器回复成功，却查不到这一笔', 'the server said yes, and shows no sign of it');

/** Anything but a success is read back, and on trial a success is too. */
async function decisionOn(
  plan: Plan,
  change: Change,
  reply: Reply,
  look: () => Promise<Finding | undefined>,
  isTrial: boolean,
): Promise<Decision> {
  const fate = fateOfReply(reply);
  const cause = causeOf(plan, reply);
  const done: Verdict = { outcome: 'done', message: change.done ?? plan.messages?.done ?? doneMessages.done };
  const isRefusal = 'accepted' in reply || reply.error instanceof RefusedError;
  const notDone: Verdict = isRefusal ? refused(cause) : notSent(cause);
  // A local change asks the server nothing, so no failure of it can leave a doubt.
  if (fate === 'unsent' || (plan.local && fate !== 'accepted')) return notDone;
  const saidYes = fate === 'accepted';
  if (saidYes && !plan.alwaysReadBack && !isTrial) return done;

  let finding: Finding | undefined;
  try {
    finding = await look();
  } catch (error) {
    if (fate === 'turnedAway') return notDone;
    return inDoubt('error' in reply ? cause : explain(error));
  }
  const neverRan = fate === 'turnedAway' || fate === 'throttled';
  const saidNo = neverRan || fate === 'declined';
  if (finding === 'ours') return { ...done, shows: 'works' };
  if (finding === 'applied') return saidNo ? byAnother : { ...done, shows: 'works' };
  if (finding === undefined) return saidNo ? notDone : inDoubt(cause);
  // Money that is not where a yes has put it may be somewhere else.
  const isYesOnTrial = isTrial && saidYes && change.probe;
  if (finding === 'absent') {
    if (isYesOnTrial) return failedTrial(change, plan, noSign);
    // Absent proves nothing while the request may still be running.
    return fate === 'open' ? inDoubt(cause) : notDone;
  }
  const { seen, outcome, message } = finding;
  if (fate === 'turnedAway' && outcome === 'unknown') return notDone;
  if (outcome === 'done') return done;
  if (seen === 'asAsked' && saidYes) return { ...(plan.alwaysReadBack ? finding : done), seen, shows: 'works' };
  if (!isTrial || neverRan) return finding;
  if (outcome === 'refused' && (seen === 'otherwise' || isYesOnTrial)) return failedTrial(change, plan, message);
  return seen === 'otherwise' ? { ...finding, shows: 'fails' } : finding;
}
