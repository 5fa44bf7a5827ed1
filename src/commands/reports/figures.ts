import type { Command } from 'commander';
import { formatRange } from '../../domain/ranges.ts';
import { dayOf, displayTime, type Range } from '../../domain/time.ts';
import { columnsOf, dataColumns, noNames } from '../../engine/declare/columns.ts';
import { part } from '../../engine/declare/document.ts';
import { onePage } from '../../engine/export/formats.ts';
import {
  dataReportTitle,
  dayOrRange,
  type Figures,
  figureColumns,
  figuresPart,
  loadFigures,
  loadOverview,
  payShareLists,
  reportRange,
} from '../../operations/reports/data-report.ts';
import { joined, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { writeDocument } from '../kit/document.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { addOutputFlags, chosenFormat } from '../kit/output-flags.ts';
import { reportUnreadable, writeRows } from '../kit/rows.ts';

const edge = columnsOf<Range>();
const rangeColumns = [edge.time('from', t('开始', 'From')), edge.time('to', t('结束', 'To'))];

/** As data it is a list of one row, so that every format and `--fields` apply. */
export function dataCommand(command: Command, context: Context): void {
  const fields = { range: reportRange };
  addOutputFlags(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const session = openSession(context);
    const now = await session.serverNow();
    const { range } = parseFilterFlags(fields, flags, now);
    const figures = await loadFigures(session, range);
    if (chosenFormat(flags) === 'table' && flags.fields === undefined) {
      const page = {
        heading: [joined([dataReportTitle, formatRange(range)])],
        parts: [{ ...figuresPart(figures), isBare: true }],
        data: figures,
      };
      return writeDocument(context, flags, page, noNames(now));
    }
    await writeRows<Range & Figures>(context, flags, {
      columns: [...rangeColumns, ...figureColumns],
      pages: onePage([{ ...range, ...figures }]),
      cellContext: async () => noNames(now),
    });
  });
}

export function dailyCommand(command: Command, context: Context): void {
  const fields = { range: dayOrRange };
  addOutputFlags(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const session = openSession(context);
    const now = await session.serverNow();
    const { range } = parseFilterFlags(fields, flags, now);
    const date = dayOf(range.to);
    const { figures, up, down, unreadable, cellContext } = await loadOverview(session, range);
    reportUnreadable(context, unreadable);
    const complete = date < dayOf(now);
    const soFar =
      !complete && t(`（截至 ${displayTime(now).slice(11, 16)}）`, `(up to ${displayTime(now).slice(11, 16)})`);
    const shares = (name: string, { title, columns }: typeof payShareLists.up, rows: typeof up) =>
      part({ name, title, columns: dataColumns(columns), rows });
    const document = {
      heading: [joined([t('日报', 'Daily report'), formatRange(range), soFar, `· ${session.name}`])],
      parts: [
        { ...figuresPart(figures), isBare: true },
        shares('payInTypes', payShareLists.up, up),
        shares('payOutTypes', payShareLists.down, down),
      ],
      data: {
        date,
        ...(formatRange(range) !== date && range),
        complete,
        ...figures,
        payInTypes: up,
        payOutTypes: down,
      },
    };
    await writeDocument(context, flags, document, cellContext);
  });
}
