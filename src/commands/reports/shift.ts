import type { Command } from 'commander';
import type { Money } from '../../domain/money.ts';
import { dayOf, displayTime } from '../../domain/time.ts';
import { columnsOf, noNames } from '../../engine/declare/columns.ts';
import { loadShift, shiftStart, workKinds } from '../../operations/reports/shift.ts';
import { joined, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { printDocument, printSection } from '../kit/document.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { addJsonFlag } from '../kit/json.ts';

/** Every field that some section has. */
interface Line {
  id?: string;
  kind?: string;
  operator?: string;
  action?: string;
  note?: string;
  target?: string | null;
  userId?: string | null;
  count?: number;
  amount?: Money | null;
  time?: Date;
  oldest?: Date | null;
}

const column = columnsOf<Line>();
const operator = column.text('operator', t('操作员', 'Operator'));
const kind = column.choice('kind', t('类型', 'Kind'), workKinds);
const amount = column.money('amount', t('金额', 'Amount'));
const time = column.time('time', t('时间', 'Time'));
const player = column.id('userId', t('玩家ID', 'Player'));
const totals = [kind, column.number('count', t('笔数', 'Count')), amount];

const sections = [
  ['operators', t('各操作员', 'By operator'), [operator, ...totals]],
  ['totals', t('合计', 'In all'), totals],
  ['pending', t('待处理', 'Pending'), [...totals, column.time('oldest', t('最早', 'Oldest'))]],
  [
    'holds',
    t('搁置', 'On hold'),
    [
      kind,
      column.id('id', t('订单号', 'Order')),
      player,
      amount,
      operator,
      time,
      column.text('note', t('备注', 'Note')),
    ],
  ],
  [
    'unknowns',
    t('结果不明', 'Outcome unknown'),
    [
      column.id('id', t('编号', 'Entry')),
      time,
      operator,
      column.id('action', t('操作', 'Action')),
      column.id('target', t('对象', 'Target')),
      player,
      amount,
    ],
  ],
] as const;

export function shiftCommand(command: Command, context: Context): void {
  const fields = { since: shiftStart };
  addJsonFlag(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const { io } = context;
    const session = openSession(context);
    const shift = await loadShift(session, parseFilterFlags(fields, flags, await session.serverNow()).since);
    if (flags.json) return printDocument(io, shift);

    await io.print(
      joined([t('交班', 'Handover'), displayTime(shift.since), '~', displayTime(shift.until), `· ${session.name}`]),
    );
    for (const [name, title, columns] of sections)
      await printSection(io, title, columns, shift[name], noNames(shift.until));
    const first = dayOf(shift.submittedSince);
    await io.print(
      t(
        `\n合计含 ${first} 起提交的单据。搁置和结果不明来自本地日志。`,
        `\nTotals cover what was submitted from ${first}. Holds and unknowns come from the local journal.`,
      ),
    );
  });
}
