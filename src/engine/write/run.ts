// The one write path. Every change to the server, from either front, goes down this file and is sent once:
// plan, guards, confirm, and then for each item claim, send, decide.
import { GuardError } from '../../domain/errors.ts';
import { newReference } from '../../domain/reference.ts';
import { referenceOf } from '../../state/record/entry.ts';
import { t } from '../../text/phrase.ts';
import { recordOf } from '../record/entries.ts';
import { importIfEarlier } from '../record/place.ts';
import type { Session } from '../session.ts';
import { Batch, type Tries } from './batch.ts';
import { Claimer, type Consent, rereadEarly } from './claim.ts';
import { decide, type Reply } from './decide.ts';
import type { Front } from './front.ts';
import { Judge, type Run } from './judge.ts';
import { firstUse, rememberKey } from './keys.ts';
import type { Change, Plan, Report } from './plan.ts';
import { type Review, reviewPlan } from './review.ts';
import { dropSpentHolds, settleUnknowns, showAsAlive, takeTurn } from './sharing.ts';

export interface ConfirmingFront extends Front {
  /** True is a plain yes, which passes no guard. A review is a yes to that one as it was shown, its `toPass` included. */
  confirm(review: Review): Promise<boolean | Review>;
}

export class Declined extends GuardError {
  constructor() {
    super(t('已取消，未发送任何内容', 'Cancelled; nothing was sent'));
  }
}

export async function runWrite(session: Session, plan: Plan, front: ConfirmingFront): Promise<Report> {
  // Plan: the action has made it. It goes by the policy and the dialect as they are now.
  const [guards] = await Promise.all([session.options.guards(), session.options.policy.load()]);
  await importIfEarlier(session.options, recordOf(session).folder);
  session.readDialect(recordOf(session));
  const run: Run = { session, plan, front, guards };

  // Guards: on the whole plan, and then, in our turn and with earlier outcomes settled, on each item and the totals.
  new Judge(run, 'review').requirePlan();
  const endTurn = await takeTurn(run);
  const unknowns = settleUnknowns(run);
  try {
    await unknowns.related;
    const used = front.key && firstUse(session, front.key);
    if (used) front.onNotice?.(used);
    let early: Consent['early'];
    const first = await reviewPlan(run, async ([only]) => {
      early = only && (await rereadEarly(run, only));
    });
    // The review may have come upon damage, and gone by an empty record.
    if (recordOf(session).hasFault) new Judge(run, 'review').requirePlan();
    if (front.dryRun || first.toSend.length === 0) return new Batch(first).report();

    // Confirm. The question may stand open for a long time, so the policy and the totals are checked again.
    const answer = await front.confirm(first);
    if (!answer) throw new Declined();
    const [review, typed] = answer === true ? [first, []] : [answer, answer.toPass];
    await session.options.policy.load();
    const judge = new Judge(run, 'claim', undefined, typed);
    judge.requirePlan();
    judge.requireTotals(review.leaving);

    const batch = new Batch(review);
    return await session.beforeClosing(plan.mendsRecord ? mendRecord(batch) : sendAll(batch, { typed, early }));
  } finally {
    await unknowns.others;
    endTurn?.();
  }
}

async function sendAll(batch: Batch, consent: Consent): Promise<Report> {
  const { session, plan, front } = batch.run;
  const claimer = new Claimer(batch, consent);
  const leave = await showAsAlive(session, batch.runId);
  try {
    session.sendingOne = batch.review.toSend.length === 1 && !plan.minor;
    if (front.key) await rememberKey(session, plan, front.key);
    await batch.forEachChunk((chunk) => sendChunk(batch, claimer, chunk));
    await dropSpentHolds(session, batch.done);
    const report = batch.report();
    return { ...report, results: (await plan.afterwards?.(report.results)) ?? report.results };
  } finally {
    leave();
    session.sendingOne = false;
    const isNarrow = plan.local || plan.changes.some(({ probe }) => probe);
    if (!plan.minor) (isNarrow ? session.changed.fire : session.doubtEverything)();
  }
}

/** A chunk is one item, unless the plan sends several in one request. */
async function sendChunk(batch: Batch, claimer: Claimer, chunk: readonly Change[], tries?: Tries): Promise<void> {
  const { session, plan } = batch.run;
  // Ahead of the claim, which must be fresh when the request leaves.
  await batch.waitForLimiter();
  if (batch.isStopped) return;

  // Claim: read the target again, run the guards again, and journal the intent.
  const claimed = await claimer.claim(chunk);
  const [first] = claimed;
  if (!first) return;
  // Now, as this process may not live to the end of the batch.
  recordOf(session).remember({ onlyIfDue: true });

  // Send, once.
  const [change, intent] = first;
  let reply: Reply;
  try {
    reply = { accepted: await (plan.bulk ? plan.bulk.send([...claimed.keys()]) : change.send(referenceOf(intent))) };
  } catch (error) {
    reply = { error };
  }

  // Decide: read back what the reply does not prove, and journal the outcome.
  const again = await decide(batch, claimed, reply, tries);
  if (again) await sendChunk(batch, claimer, chunk, again);
}

/** It replaces the record, so there is none to claim in; it journals itself. */
async function mendRecord(batch: Batch): Promise<Report> {
  const { session, plan } = batch.run;
  for (const change of batch.review.toSend) {
    await change.send(newReference());
    batch.settle(change, { outcome: 'done', message: change.done ?? plan.messages?.done ?? '' });
  }
  recordOf(session).remember();
  session.changed.fire();
  return batch.report();
}
