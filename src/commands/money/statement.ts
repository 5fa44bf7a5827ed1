// `orders match`, and a statement as the source of `orders approve`.

import { basename } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { noNames } from '../../engine/declare/columns.ts';
import { inPages } from '../../engine/export/formats.ts';
import { recoverUnknowns } from '../../engine/record/recover.ts';
import { describeColumns } from '../../engine/write/wording.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { statementFields } from '../../operations/money/statements/fields.ts';
import { noteJobDone } from '../../operations/team/record/job-times.ts';
import { clean } from '../../text/clean.ts';
import { labelled, t } from '../../text/phrase.ts';
import { addColumnsFlag } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, type Flags, parseFilterFlags } from '../kit/flags.ts';
import { readInput } from '../kit/input.ts';
import { userFields } from '../kit/list.ts';
import { addRowFlags, chosenFormat } from '../kit/output-flags.ts';
import { writeRows } from '../kit/rows.ts';
import { oldNews } from '../kit/write-report.ts';
import type { Mode } from './settle.ts';

const about = t(
  '收款账户的对账单：CSV、xlsx 或 xls；- 为标准输入',
  "The receiving account's statement: CSV, xlsx or xls; - is stdin",
);

export function addStatementFlags(command: Command, context: Context, { isRequired = false } = {}): Command {
  command[isRequired ? 'requiredOption' : 'option']('--statement <file>', context.io.say(about));
  return addFieldFlags(command, context, statementFields);
}

const matching = () => import('../../operations/money/statements/index.ts');

/** A statement that a flag names, read as `--columns` says. */
export async function statementAt({ io }: Context, path: string, { columns }: Flags, account?: string) {
  const [bytes, { readStatement }] = [await readInput(io, path), await matching()];
  return readStatement(bytes, { file: basename(path), account, columns: columns as string | undefined });
}

async function readGiven(context: Context, flags: Flags) {
  if (flags.kind !== 'up')
    throw new InputError(t('对账单只用于上分（--kind up）', 'A statement goes with top-ups only (--kind up)'));
  const { account, window } = parseFilterFlags(statementFields, flags, new Date());
  return { window, statement: await statementAt(context, String(flags.statement), flags, account) };
}

export function matchCommand(command: Command, context: Context): void {
  const { io } = context;
  addColumnsFlag(addStatementFlags(command, context, { isRequired: true }), context);
  addRowFlags(addFieldFlags(command, context, userFields), context).action(async (flags: Flags) => {
    chosenFormat(flags);
    const { user } = parseFilterFlags(userFields, flags, new Date());
    const { statement, window } = await readGiven(context, flags);
    const {
      matchStatement,
      matchColumns,
      matchRow,
      describeCounts,
      describeReading,
      newsOf,
      readingOf,
      warningsAbout,
    } = await matching();
    const session = openSession(context);
    const { matches: all, books } = await matchStatement(session, statement, window, { withReceipts: true });
    const matches = user
      ? all.filter(({ order, receipt }) => (order ? order.userId === user : receipt?.numbers.includes(user)))
      : all;
    const warnings = warningsAbout(books, all);
    const undecided = matches.filter(
      ({ result, toReturn, unreadLine }) => (result === 'ambiguous' && !unreadLine) || toReturn,
    );
    const things = context.flags.quiet
      ? [...undecided.map(newsOf), ...warnings].map(({ about }) => `match ${about}`)
      : [];
    const old = await oldNews(context, session, things);
    if (books.blind) context.exitCode = exitCodes.workRemains;
    if (things.every((thing) => old.has(thing))) io.noNews(context.exitCode);
    if (statement.columns) io.note(describeColumns(statement.columns));
    io.note(describeReading(readingOf(books)));
    await writeRows(context, flags, {
      columns: matchColumns,
      pages: inPages(matches, (match) => matchRow(match, io.say)),
      cellContext: async () => noNames(session.now()),
    });
    io.note(describeCounts(matches));
    for (const { text } of warnings) io.note(clean(io.say(text)));
  });
}

/** The filters narrow what is approved. Every order still takes part in the match, as a rival. */
export const statementMode = (context: Context): Mode<Order> => ({
  flag: 'statement',
  companions: Object.keys(statementFields),
  takes: [],
  readsFile: true,
  afterwards: (session) => noteJobDone(session, 'sweep'),
  async plan({ session, flags, selection }) {
    const { statement, window } = await readGiven(context, flags);
    const { matchStatement, planMatched, describeCounts, describeReading, newsOf, readingOf, matchRow, warningsAbout } =
      await matching();
    await session.serverNow().then(() => recoverUnknowns(session));
    const { matches: all, books } = await matchStatement(session, statement, window);
    const passing = selection.filtered && new Set((await selection.pending(() => {})).map(({ id }) => id));
    const matches = all.filter(({ order }) => order && (!passing || passing.has(order.id)));
    const unmatched = matches.filter(({ result }) => result !== 'matched');
    const undecided = unmatched.filter(({ result }) => result === 'ambiguous');
    const toReturn = matches.filter((match) => match.toReturn).map((match) => matchRow(match, context.io.say));
    const reading = readingOf(books);
    return {
      plan: { ...(await planMatched(session, books, matches)), columns: statement.columns },
      sweep: 'statement',
      aside: {
        facts: {
          statement: reading,
          unmatched: unmatched.map((match) => matchRow(match, context.io.say)),
          ...(toReturn.length > 0 && { toReturn }),
        },
        warnings: warningsAbout(books, matches),
        left: undecided.map(newsOf),
        notes: [describeReading(reading), labelled(t('对账单', 'Statement'), describeCounts(matches))],
      },
    };
  },
});
