import { explain, mayHaveRun, RefusedError, SignedOutError, TransportError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { doneMessages } from '../messages.ts';
import { type Finding, inDoubt, type Plan, refused, type Verdict } from './plan.ts';

/** How a request ended. */
export type Reply = { accepted: boolean } | { error: unknown };

/** Decides what a sent change came to. Where the reply leaves any doubt, it looks before deciding. */
export async function verdictOn(plan: Plan, reply: Reply, look: () => Promise<Finding> | undefined): Promise<Verdict> {
  const done: Verdict = { outcome: 'done', message: plan.messages?.done ?? doneMessages.done };
  const failed = plan.messages?.failed ?? doneMessages.failed;

  if ('error' in reply && !mayHaveRun(reply.error)) {
    const neverLeft = reply.error instanceof SignedOutError || reply.error instanceof TransportError;
    return { outcome: neverLeft ? 'notSent' : 'refused', message: explain(reply.error) };
  }
  if ('accepted' in reply && !plan.alwaysLook) return reply.accepted ? done : refused(failed);

  const unchanged =
    plan.messages?.unchanged ??
    t('服务器回复成功，但读回时没有变化', 'The server said yes, but nothing had changed when read back');
  const cause = 'error' in reply ? explain(reply.error) : reply.accepted ? unchanged : failed;
  let finding: Finding | undefined;
  try {
    finding = await look();
  } catch (error) {
    return inDoubt('error' in reply ? cause : explain(error));
  }
  if (finding === 'applied') return done;
  if (finding === undefined) return inDoubt(cause);
  if (finding !== 'absent') return finding;
  // Absent proves nothing while the request may still be running.
  return 'accepted' in reply || reply.error instanceof RefusedError ? refused(cause) : inDoubt(cause);
}
