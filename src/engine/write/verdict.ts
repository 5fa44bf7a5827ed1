import { explain, type Fate, fateOf, RefusedError } from '../../domain/errors.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { doneMessages } from '../messages.ts';
import { type Change, type Finding, inDoubt, type Plan, refused, skipped, type Verdict } from './plan.ts';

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

/** Decides what a sent change came to. Once a request has left, anything but a success is looked up. */
export async function verdictOn(
  plan: Plan,
  change: Change,
  reply: Reply,
  look: () => Promise<Finding | undefined> | undefined,
): Promise<Verdict> {
  const fate = fateOfReply(reply);
  const cause = causeOf(plan, reply);
  const done: Verdict = { outcome: 'done', message: change.done ?? plan.messages?.done ?? doneMessages.done };
  const isRefusal = 'accepted' in reply || reply.error instanceof RefusedError;
  const notDone: Verdict = isRefusal ? refused(cause) : { outcome: 'notSent', message: cause };
  // A local change asks the server nothing, so no failure of it can leave a doubt.
  if (fate === 'unsent' || (plan.local && fate !== 'accepted')) return notDone;
  if (fate === 'accepted' && !plan.alwaysLook) return done;

  let finding: Finding | undefined;
  try {
    finding = await look();
  } catch (error) {
    if (fate === 'turnedAway') return notDone;
    return inDoubt('error' in reply ? cause : explain(error));
  }
  const saidNo = fate === 'turnedAway' || fate === 'throttled' || fate === 'declined';
  if (finding === 'ours') return done;
  if (finding === 'applied') return saidNo ? byAnother : done;
  if (finding === undefined) return saidNo ? notDone : inDoubt(cause);
  if (finding !== 'absent') return fate === 'turnedAway' && finding.outcome === 'unknown' ? notDone : finding;
  // Absent proves nothing while the request may still be running.
  return fate === 'open' ? inDoubt(cause) : notDone;
}
