import { ThrottledError } from '../../domain/errors.ts';
import { toldLately } from '../../engine/news.ts';
import type { Session } from '../../engine/session.ts';
import { type Change, type CheckResult, type Report, type Result, summarize } from '../../engine/write/plan.ts';
import { describeEdit, describePaidBy, describeReport, describeResult } from '../../engine/write/wording.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import { exitCodeOf, exitCodes } from './exit.ts';
import type { Io } from './io.ts';
import { printJson } from './output.ts';

/** What goes on the lines below a change: the line that pays for it, its edits, and what was flagged. */
export const detailLines = (io: Io, { receipt, edits = [] }: Change, flags: readonly Phrase[] = []): string[] =>
  [
    ...(receipt ? [describePaidBy(receipt)] : []),
    ...edits.map(describeEdit),
    ...flags.map((flag) => joined(['!', flag])),
  ].map((line) => `    ${clean(io.say(line))}`);

export const checksAsJson = (io: Io, checks: readonly CheckResult[]) =>
  checks.map(({ code, result, text }) => ({ code, result, text: io.say(text) }));

/** `facts` go in the JSON; a person has had them on stderr. The JSON has every result, and the text only news. */
export async function printReport(
  io: Io,
  report: Report,
  asJson: boolean,
  facts: object,
  isNews: (result: Result) => boolean,
): Promise<void> {
  if (asJson) {
    const results = report.results.map(({ change, outcome, message, guard, flags, checks, request }) => ({
      id: change.id ?? null,
      userId: change.userId ?? null,
      amount: change.amount ?? null,
      outcome,
      guard,
      message: io.say(message),
      payee: change.payee && {
        payType: change.payee.payType,
        payName: change.payee.payName,
        payNo: change.payee.payNo,
      },
      name: change.nickname,
      line: change.receipt?.line,
      run: change.transferList,
      request: request ?? change.answers?.id,
      edits: change.edits?.length ? change.edits.map((edit) => io.say(describeEdit(edit))) : undefined,
      flags: flags?.length ? flags.map(io.say) : undefined,
      checks: checks?.length ? checksAsJson(io, checks) : undefined,
    }));
    return printJson(io, { dryRun: report.dryRun, results, summary: summarize(report), ...facts });
  }
  for (const result of report.results.filter(isNews)) {
    const { change, outcome, message, guard, flags = [] } = result;
    const line = clean(io.say(joined([describeResult(result), outcome === 'held' && guard && `[${guard}]`], '  ')));
    const untold = flags.filter((flag) => !io.say(message).includes(io.say(flag)));
    await io.print([line, ...detailLines(io, change, untold)].join('\n'));
  }
  io.note(describeReport(report));
}

/** In a sweep of whatever is pending, leaving some for a person is the expected result. */
export function exitCodeFor(report: Report, sweep: boolean): number {
  const { unknown, refused, held, notSent } = summarize(report);
  if (unknown > 0) return exitCodes.unknown;
  if (report.stoppedBy && notSent > 0) {
    if (report.stoppedBy instanceof ThrottledError) return exitCodes.workRemains;
    const code = exitCodeOf(report.stoppedBy);
    const promisesNothingSent = code === exitCodes.guard || code === exitCodes.usage;
    return promisesNothingSent && report.results.some(({ sent }) => sent) ? exitCodes.workRemains : code;
  }
  if (report.interrupted && notSent > 0) return exitCodes.workRemains;
  if (refused > 0) return exitCodes.refused;
  return notSent > 0 || (held > 0 && !sweep) ? exitCodes.workRemains : exitCodes.done;
}

/** Under `--quiet`, those of the things that are no news. It is given all that the run has to tell. */
export const oldNews = async ({ flags, argv = [] }: Context, session: Session, things: readonly string[]) =>
  flags.quiet ? toldLately(session, argv.join(' '), things) : new Set<string>();
