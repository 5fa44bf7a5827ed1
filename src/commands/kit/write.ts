// The scripting front of the write path: flags in; a report and an exit code out.

import type { Command } from 'commander';
import { explain, GuardError, InputError } from '../../domain/errors.ts';
import type { Action } from '../../engine/declare/action.ts';
import type { News } from '../../engine/news.ts';
import type { Session } from '../../engine/session.ts';
import type { Front } from '../../engine/write/front.ts';
import type { Change, Plan, Report, Result } from '../../engine/write/plan.ts';
import { beyondTake, type Review } from '../../engine/write/review.ts';
import { runWrite } from '../../engine/write/run.ts';
import {
  describeChange,
  describeColumns,
  describeResult,
  describeTotal,
  inReadingOrder,
} from '../../engine/write/wording.ts';
import { clean } from '../../text/clean.ts';
import { en, joined, type Phrase, t } from '../../text/phrase.ts';
import { openSession, sessionOptions } from './connection.ts';
import type { Context } from './context.ts';
import { addFieldFlags, type Flags, parseFlags } from './flags.ts';
import type { Io } from './io.ts';
import { askAfresh } from './prompt.ts';
import { detailLines, exitCodeFor, oldNews, printReport } from './write-report.ts';

export interface WriteFlags extends Flags {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
  accept?: string[];
  repeat?: boolean;
  holdFlagged?: boolean;
  /** The profile's name, for plans that need it. */
  confirm?: string;
}

export function addWriteFlags(command: Command, context: Context): Command {
  const { io } = context;
  return command
    .option('-y, --yes', io.say(t('不再询问', 'Do not ask')))
    .option('--dry-run', io.say(t('只显示计划，不做修改', 'Show the plan and change nothing')))
    .option(
      '--accept <codes>',
      io.say(
        t(
          '放行这些检查，以逗号分隔；被搁置的结果会给出代码',
          'Pass these guards, separated by commas; a held result gives the code',
        ),
      ),
      (codes, earlier: string[] = []) => [...earlier, ...codes.split(/[,，、]/).map((code) => code.trim())],
    )
    .option('--json', io.say(t('以 JSON 输出结果', 'Print the result as JSON')))
    .hook('preAction', () => checkCodes(context, command.opts<WriteFlags>().accept));
}

async function checkCodes(context: Context, given: readonly string[] | undefined): Promise<void> {
  if (!given) return;
  const guards = await sessionOptions(context).guards();
  const known = new Set(guards.filter(({ passedBy }) => passedBy === 'accept').map(({ code }) => code));
  const [wrong, codes] = [given.find((code) => !known.has(code)), [...known].join(', ')];
  if (wrong === undefined) return;
  throw new InputError(
    t(`--accept 不能放行“${wrong}”。可用：${codes}`, `--accept cannot pass "${wrong}". It takes: ${codes}`),
  );
}

export const addConfirmFlag = (command: Command, { io }: Context): Command =>
  command.option(
    '--confirm <name>',
    io.say(t('配置名；不可撤销的操作需要', "The profile's name, for what cannot be undone")),
  );

const shownBeforeAsking = 30;

async function confirm(io: Io, session: Session, flags: WriteFlags, review: Review) {
  const { plan, toSend, left } = review;
  const named = !plan.needsProfileName || flags.confirm === session.name;
  if (!named && (flags.confirm !== undefined || flags.yes || !io.canPrompt)) {
    throw new GuardError(t(`此操作需要 --confirm ${session.name}`, `This needs --confirm ${session.name}`));
  }
  if (flags.yes || (plan.local && named && !plan.changes.some(({ amount, edits }) => amount ?? edits))) return true;
  if (!io.canPrompt)
    throw new GuardError(t('没有终端可供确认，请加 --yes', 'There is no terminal to ask on; add --yes'));

  io.note(joined([plan.title, `[${session.name}]`]));
  const flagsOf = (change: Change) => review.flagsOf(change);
  const shown = inReadingOrder(toSend, flagsOf).filter(
    (change, index) => index < shownBeforeAsking || change.adjustedFrom || flagsOf(change).length > 0,
  );
  for (const change of shown) {
    io.note([`  ${clean(io.say(describeChange(change)))}`, ...detailLines(io, change, flagsOf(change))].join('\n'));
  }
  if (shown.length < toSend.length) io.note('  …');
  for (const result of left.filter(({ outcome }) => outcome === 'held').slice(0, shownBeforeAsking))
    io.note(`  ${clean(io.say(describeResult(result)))}`);
  io.note(
    joined([
      describeTotal(toSend),
      left.length > 0 && t(`（另有 ${left.length} 项不发送）`, `(${left.length} more will not be sent)`),
    ]),
  );
  for (const note of [plan.unchecked ?? [], plan.notes ?? []].flat()) io.note(clean(io.say(note)));
  if (!named)
    return (
      (await askAfresh(io, t(`输入配置名 ${session.name} 以确认：`, `Type ${session.name} to confirm: `))) ===
      session.name
    );
  return /^(y|yes|是)$/i.test((await askAfresh(io, t('确定吗？[y/N] ', 'Go ahead? [y/N] '))).trim());
}

const barWidth = 30;

function showProgress({ streams: { stderr } }: Io, finished: number, total: number): void {
  if (!stderr.isTTY || total === 1) return;
  const filled = Math.round((barWidth * finished) / total);
  stderr.write(finished < total ? `\r[${'#'.repeat(filled).padEnd(barWidth, '-')}] ${finished}/${total}` : '\r\x1b[K');
}

export interface WriteOptions extends Pick<Front, 'limits' | 'take' | 'concurrency' | 'key' | 'sweep' | 'checksAll'> {
  /** What the plan leaves aside: `facts` for the JSON and `notes` for a person. `warnings` and `left` need one. */
  aside?: { facts?: object; notes: readonly Phrase[]; warnings?: readonly News[]; left?: readonly News[] };
}

/** Figures in a message change as time passes. */
const withoutFigures = (message: Phrase) => en(message).replace(/\d+/g, '');

function noteEarlyStop(io: Io, { stoppedBy, interrupted }: Report): void {
  if (!stoppedBy && !interrupted) return;
  showProgress(io, 0, 0);
  io.note(joined([t('提前停止：', 'Stopped early:'), stoppedBy ? explain(stoppedBy) : t('已中断', 'interrupted')]));
}

/** Prints the report and what was left aside. Under `--quiet`, the text leaves out what was told lately. */
async function tell(
  context: Context,
  session: Session,
  flags: WriteFlags,
  plan: Plan,
  report: Report,
  { aside, key }: WriteOptions,
): Promise<void> {
  const { io } = context;
  const shortfalls = [...session.shortQueues.get().values()].map((text) => ({ about: withoutFigures(text), text }));
  const warnings = [...shortfalls, ...(aside?.warnings ?? [])].map(({ text }) => io.say(text));
  const facts = {
    columns: plan.columns,
    warnings: warnings.length > 0 ? warnings : undefined,
    notes: plan.notes?.map(io.say),
    ...plan.facts,
    ...aside?.facts,
  };
  const forPerson = [...(aside?.left ?? []), ...(aside?.warnings ?? [])];
  const aboutResult = ({ change: { id, userId, amount }, outcome, guard, message }: Result) =>
    [plan.action, key, id, userId, amount?.text, outcome, guard, withoutFigures(message)].join(' ');
  const isEvent = ({ outcome, sent }: Result) => outcome === 'done' || (outcome === 'unknown' && sent);
  const standing = report.results.filter((result) => result.outcome !== 'skipped' && !isEvent(result));
  const things = [...standing.map(aboutResult), ...[...shortfalls, ...forPerson].map(({ about }) => about)];
  const old = report.dryRun ? new Set() : await oldNews(context, session, things);
  const isEventful = report.stoppedBy || report.interrupted || report.results.some(isEvent);
  if (!isEventful && things.every((thing) => old.has(thing))) io.noNews(context.exitCode);
  await printReport(io, report, flags.json ?? false, facts, (result) => !old.has(aboutResult(result)));
  const news = forPerson.filter(({ about }) => !old.has(about)).map(({ text }) => text);
  for (const note of [plan.notes ?? [], news, aside?.notes ?? []].flat()) io.note(clean(io.say(note)));
}

/** Takes a plan through the write path, prints the report and sets the exit code. */
export async function performWrite(
  context: Context,
  session: Session,
  flags: WriteFlags,
  plan: Plan,
  { aside, ...options }: WriteOptions = {},
): Promise<Report> {
  const { io, host } = context;
  const interrupt = new AbortController();
  if (plan.columns) io.note(describeColumns(plan.columns));
  const whole = await runWrite(session, plan, {
    ...options,
    name: 'command',
    asks: !flags.yes && io.canPrompt,
    dryRun: flags.dryRun,
    accept: [...(flags.accept ?? []), ...(flags.repeat ? ['repeat'] : [])],
    repeat: flags.repeat,
    holdFlagged: flags.holdFlagged,
    signal: interrupt.signal,
    onNotice: io.note,
    onProgress: (finished, total) => showProgress(io, finished, total),
    async confirm(review) {
      const confirmed = await confirm(io, session, flags, review);
      // Until here a signal simply ends the process: nothing has been sent.
      context.cleanUps.push(host.onInterrupt(() => interrupt.abort()));
      return confirmed;
    },
  });
  const sweep = options.sweep !== undefined;
  const report = sweep
    ? { ...whole, results: whole.results.filter(({ message }) => message !== beyondTake.message) }
    : whole;
  context.exitCode = exitCodeFor(report, sweep);
  noteEarlyStop(io, report);
  await tell(context, session, flags, plan, report, { aside, key: options.key });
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
