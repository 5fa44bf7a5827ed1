import { explain, type Fate, fateOf, RefusedError } from '../../domain/errors.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { doneMessages } from '../messages.ts';
import {
  type Change,
  type Finding,
  inDoubt,
  type Plan,
  refused,
  type Sighting,
  skipped,
  type Verdict,
  wentAstray,
} from './plan.ts';
import { describeChange } from './wording.ts';

/** How a request ended. */
export type Reply = { accepted: boolean } | { error: unknown };

export function fateOfReply(reply: Reply): Fate | 'accepted' {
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

export interface Decision extends Sighting {
  /** What the look showed of its kind of write. */
  shows?: 'works' | 'fails';
}

function failedTrial(change: Change, { title }: Plan, found: Phrase): Decision {
  const asked = joined([t('要求的是', 'asked:'), title, describeChange(change)]);
  const happened = joined([t('结果是', 'found:'), found]);
  return { ...wentAstray(joined([asked, happened], t('；', '; '))), shows: 'fails' };
}

const noSign = t('服务器回复成功，却查不到这一笔', 'the server said yes, and shows no sign of it');

/** Decides what a sent change came to. Anything but a success is looked up, and on trial a success is too. */
export async function verdictOn(
  plan: Plan,
  change: Change,
  reply: Reply,
  look: () => Promise<Finding | undefined> | undefined,
  isTrial: boolean,
): Promise<Decision> {
  const fate = fateOfReply(reply);
  const cause = causeOf(plan, reply);
  const done: Verdict = { outcome: 'done', message: change.done ?? plan.messages?.done ?? doneMessages.done };
  const isRefusal = 'accepted' in reply || reply.error instanceof RefusedError;
  const notDone: Verdict = isRefusal ? refused(cause) : { outcome: 'notSent', message: cause };
  // A local change asks the server nothing, so no failure of it can leave a doubt.
  if (fate === 'unsent' || (plan.local && fate !== 'accepted')) return notDone;
  const saidYes = fate === 'accepted';
  if (saidYes && !plan.alwaysLook && !isTrial) return done;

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
  if (seen === 'asAsked' && saidYes) return { ...(plan.alwaysLook ? finding : done), seen, shows: 'works' };
  if (!isTrial || neverRan) return finding;
  if (outcome === 'refused' && (seen === 'otherwise' || isYesOnTrial)) return failedTrial(change, plan, message);
  return seen === 'otherwise' ? { ...finding, shows: 'fails' } : finding;
}
