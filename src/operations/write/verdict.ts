import { explain, mayHaveRun, RefusedError, SignedOutError, TransportError } from '../../domain/errors.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { type Change, type Finding, type Plan, refused, type Verdict } from './plan.ts';

/** How a request ended. */
export type Reply = { accepted: boolean } | { error: unknown };

/** After these the rest of a batch would fail too. */
export const endsBatch = (error: unknown): boolean =>
  error instanceof SignedOutError || error instanceof TransportError;

const unknown = (cause: Phrase): Verdict => ({
  outcome: 'unknown',
  message: joined([t('结果不明，请先核实，不要重做：', 'Outcome unknown; check before repeating it:'), cause]),
});

/** Decides what a sent change came to. Where the reply leaves any doubt, it looks before deciding. */
export async function verdictOn(plan: Plan, change: Change, reply: Reply): Promise<Verdict> {
  const done: Verdict = { outcome: 'done', message: plan.messages?.done ?? t('操作成功', 'Done') };
  const failed = plan.messages?.failed ?? t('操作失败', 'Failed');

  if ('error' in reply && !mayHaveRun(reply.error)) {
    return { outcome: endsBatch(reply.error) ? 'notSent' : 'refused', message: explain(reply.error) };
  }
  if ('accepted' in reply && !plan.alwaysLook) return reply.accepted ? done : refused(failed);

  const notThere =
    plan.messages?.unchanged ??
    t('服务器回复成功，但读回时没有变化', 'The server said yes, but nothing had changed when read back');
  const cause = 'error' in reply ? explain(reply.error) : reply.accepted ? notThere : failed;
  let finding: Finding | undefined;
  try {
    finding = await change.look?.();
  } catch (error) {
    return unknown('error' in reply ? cause : explain(error));
  }
  if (finding === 'applied') return done;
  if (finding === undefined) return unknown(cause);
  if (finding !== 'absent') return finding;
  // Absent proves nothing while the request may still be running.
  return 'accepted' in reply || reply.error instanceof RefusedError ? refused(cause) : unknown(cause);
}
