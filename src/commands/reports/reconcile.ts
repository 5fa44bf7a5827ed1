import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { formatRange } from '../../domain/ranges.ts';
import { noNames } from '../../engine/declare/columns.ts';
import { loadClose } from '../../operations/reports/close/close.ts';
import { reportRange } from '../../operations/reports/data-report.ts';
import { hasDifference, sortedFindings } from '../../operations/reports/findings.ts';
import { reconcile } from '../../operations/reports/reconcile.ts';
import { noteJobDone } from '../../operations/team/record/job-times.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { addColumnsFlag, columnsNeedFile } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { writeDocument } from '../kit/document.ts';
import { exitCodes } from '../kit/exit.ts';
import { addFieldFlags, datesGivenTwice, draftFromFlags, parseFilterFlags } from '../kit/flags.ts';
import { addOutputFlags, pageFormat } from '../kit/output-flags.ts';
import { statementAt } from '../money/statement.ts';

const fields = { range: reportRange };

export function reconcileCommand(command: Command, context: Context): void {
  addOutputFlags(addFieldFlags(command, context, fields), context).action(async (flags) => {
    pageFormat(flags);
    const session = openSession(context);
    const asked = parseFilterFlags(fields, flags, await session.serverNow());
    const { range, findings } = await reconcile(session, asked.range);
    if (hasDifference(findings)) context.exitCode = exitCodes.checkFailed;
    if (findings.every(({ status, check }) => status === 'agrees' || check === 'otherFigures')) context.io.noNews();
    const { parts, data } = sortedFindings(findings);
    const heading = [joined([t('对账', 'Reconciliation'), formatRange(range)])];
    await writeDocument(context, flags, { heading, parts, data: { ...range, ...data } }, noNames(session.now()));
  });
}

const rest = t(
  '明细：--output 文件.xlsx、--json，或 --fields orders',
  'Every row: --output FILE.xlsx, --json, or --fields orders',
);

/** With several statements, an error must say which one is at fault. */
const naming = (path: string) => (error: unknown) => {
  throw error instanceof InputError && !error.message.includes(path)
    ? new InputError(labelled(path, error.text))
    : error;
};

export function closeCommand(command: Command, context: Context): void {
  const about = t('账户的对账单，每个账户给一次', "An account's statement; give it once for each account");
  command.option('--statement <file>', context.io.say(about), (path, earlier: string[] = []) => [...earlier, path]);
  addOutputFlags(addFieldFlags(addColumnsFlag(command, context), context, fields), context).action(
    async (typed: string | undefined, flags) => {
      const isPage = pageFormat(flags) === 'table' && flags.fields === undefined;
      if (typed !== undefined && 'range' in draftFromFlags(fields, flags)) throw new InputError(datesGivenTwice);
      if (flags.columns !== undefined && !flags.statement) throw columnsNeedFile();
      const statements = [];
      for (const path of new Set<string>(flags.statement))
        statements.push(await statementAt(context, path, flags).catch(naming(path)));
      const session = openSession(context);
      const { range } = parseFilterFlags(fields, { range: typed, ...flags }, await session.serverNow());
      const close = await loadClose(session, range, statements);
      if (close.verdict !== 'agrees') context.exitCode = exitCodes.checkFailed;
      if (close.isEmpty) context.io.noNews();
      const document = isPage ? { ...close, parts: close.page, footing: rest } : close;
      await writeDocument(context, flags, document, close.cellContext);
      await noteJobDone(session, 'close');
    },
  );
}
