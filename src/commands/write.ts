// The scripting front of the write path: flags in; a report and an exit code out.
import type { Command } from 'commander';
import { GuardError } from '../domain/errors.ts';
import { stringifyJson } from '../domain/json.ts';
import type { Action } from '../operations/declare/action.ts';
import type { Session } from '../operations/session.ts';
import {
  type Change,
  describeChange,
  describeEdit,
  describeReport,
  describeTotal,
  outcomeLabels,
  type Plan,
  type Report,
  summarize,
} from '../operations/write/plan.ts';
import { runWrite } from '../operations/write/run.ts';
import { clean, cleanJson } from '../text/clean.ts';
import { joined, t } from '../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { exitCodeOf, exitCodes } from './exit.ts';
import { addFieldFlags, type Flags, parseFlags } from './flags.ts';
import { ask } from './prompt.ts';

export interface WriteFlags extends Flags {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
  /** The profile's name, for plans that need it. */
  confirm?: string;
}

export function addWriteFlags(command: Command, { io }: Context): Command {
  return command
    .option('-y, --yes', io.say(t('不再询问', 'Do not ask')))
    .option('--dry-run', io.say(t('只显示计划，不做修改', 'Show the plan and change nothing')))
    .option('--json', io.say(t('以 JSON 输出结果', 'Print the result as JSON')));
}

const shownBeforeAsking = 30;

async function confirm({ io }: Context, session: Session, flags: WriteFlags, plan: Plan, toSend: readonly Change[]) {
  const named = !plan.needsProfileName || flags.confirm === session.name;
  if (!named && (flags.confirm !== undefined || flags.yes || !io.canPrompt)) {
    throw new GuardError(t(`此操作需要 --confirm ${session.name}`, `This needs --confirm ${session.name}`));
  }
  if (flags.yes) return true;
  if (!io.canPrompt)
    throw new GuardError(t('没有终端可供确认，请加 --yes', 'There is no terminal to ask on; add --yes'));

  io.note(joined([plan.title, `[${session.name}]`]));
  for (const change of toSend.slice(0, shownBeforeAsking)) {
    for (const line of [describeChange(change), ...(change.edits ?? []).map(describeEdit)])
      io.note(`  ${clean(io.say(line))}`);
  }
  if (toSend.length > shownBeforeAsking) io.note('  …');
  io.note(describeTotal(toSend));
  if (!named)
    return (
      (await ask(io, t(`输入配置名 ${session.name} 以确认：`, `Type ${session.name} to confirm: `))) === session.name
    );
  return /^(y|yes|是)$/i.test((await ask(io, t('确定吗？[y/N] ', 'Go ahead? [y/N] '))).trim());
}

async function printReport({ io }: Context, report: Report, asJson: boolean): Promise<void> {
  if (asJson) {
    const results = report.results.map(({ change, outcome, message }) => ({
      id: change.id ?? null,
      userId: change.userId ?? null,
      amount: change.amount ?? null,
      outcome,
      message: io.say(message),
      edits: change.edits?.length ? change.edits.map((edit) => io.say(describeEdit(edit))) : undefined,
    }));
    return io.write(`${cleanJson(stringifyJson({ dryRun: report.dryRun, results, summary: summarize(report) }))}\n`);
  }
  for (const { change, outcome, message } of report.results) {
    await io.print(clean(io.say(joined([outcomeLabels[outcome], describeChange(change), message], '  '))));
    for (const edit of change.edits ?? []) await io.print(`  ${clean(io.say(describeEdit(edit)))}`);
  }
  io.note(describeReport(report));
}

function exitCodeFor(report: Report): number {
  const { unknown, refused, held, notSent } = summarize(report);
  if (unknown > 0) return exitCodes.unknown;
  if (report.stoppedBy && notSent > 0) return exitCodeOf(report.stoppedBy);
  if (refused > 0) return exitCodes.refused;
  return held + notSent > 0 ? exitCodes.workRemains : exitCodes.done;
}

/** Takes a plan through the write path, prints the report and sets the exit code. */
export async function performWrite(context: Context, session: Session, flags: WriteFlags, plan: Plan): Promise<Report> {
  const report = await runWrite(session, plan, {
    name: 'command',
    dryRun: flags.dryRun ?? false,
    confirm: (_plan, toSend) => confirm(context, session, flags, plan, toSend),
  });
  context.exitCode = exitCodeFor(report);
  await printReport(context, report, flags.json ?? false);
  return report;
}

/**
 * Makes `command` run a declared action; its form's fields become flags. `find` turns the command's arguments into
 * rows. With one row, flags that are left out keep that row's values.
 */
export function actionCommand<Row, Values>(
  command: Command,
  context: Context,
  action: Action<Row, Values>,
  find: (session: Session, operands: string[], flags: Flags) => Promise<Row[]> = async () => [],
): Command {
  if (action.form) addFieldFlags(command, context, action.form.fields);
  return addWriteFlags(command, context).action(async () => {
    const flags = command.opts<WriteFlags>();
    const session = openSession(context);
    const rows = await find(session, command.args, flags);
    const start = rows.length === 1 ? action.draft?.(rows[0] as Row) : undefined;
    const values = (action.form && parseFlags(action.form, flags, session.now(), start)) as Values;
    await performWrite(context, session, flags, await action.plan(session, rows, values));
  });
}
