import { GuardError, InputError, theRow } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { presets } from '../../domain/ranges.ts';
import { dayOf, pastWeek, type Range } from '../../domain/time.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { journalOf, recordOf } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import { en, joined, t, zh } from '../../text/phrase.ts';
import { actionName, namedActions } from './action-names.ts';
import { detailOf, findEntry, type JournalRow, journalRow, outcomeName, outcomeOptions } from './journal-rows.ts';
import { planRepair, repairTitle } from './record/repair.ts';
import { resolveAsNotSent, resolveAsSent } from './resolve.ts';
import { planUndo, whyNoUndo } from './undo.ts';

interface JournalFilter {
  outcome?: string | undefined;
  /** The action's code or its beginning, as `orders`, or a part of what people call it. */
  action?: string | undefined;
  operator?: string | undefined;
  user?: Id | undefined;
  key?: string | undefined;
  range?: Range | undefined;
}

const isAction = (action: string, typed: string) =>
  action.startsWith(typed) || zh(actionName(action)).includes(typed) || en(actionName(action)) === typed;

const nounOf = (action: string) => action.split('.')[0];

/** The journal may hold actions of another release. It is read through only for one that has no name here. */
function checkAction(session: Session, typed: string): void {
  const isAmong = (actions: string[]) => actions.some((action) => isAction(action, typed));
  if (isAmong(namedActions)) return;
  const stored = recordOf(session).all<{ action: string }>("SELECT DISTINCT body ->> 'action' AS action FROM entries");
  const actions = [...namedActions, ...stored.map(({ action }) => action)];
  if (isAmong(actions)) return;
  const nearest = actions.filter((action) => nounOf(action) === nounOf(typed.toLowerCase()));
  const choices = [...new Set(nearest.length > 0 ? nearest : actions.map(nounOf))].join(', ');
  throw new InputError(
    t(`没有 ${typed} 这种操作。可用：${choices}`, `No action is named ${typed}. There are: ${choices}`),
  );
}

/** Newest first. Without a range: the last seven days, and whatever is still open from before. */
function journalEntries(
  session: Session,
  { range, outcome, action, operator, user, key }: JournalFilter,
): JournalRow[] {
  const journal = journalOf(session);
  const firstDay = dayOf((range ?? pastWeek(session.now())).from);
  const older = range ? [] : journal.openEntries().filter(({ day }) => day < firstDay);
  return [...older, ...journal.entriesOn(firstDay, range && dayOf(range.to))]
    .filter(
      (entry) =>
        (!action || isAction(entry.action, action)) && (!user || entry.userId === user) && (!key || entry.key === key),
    )
    .filter((entry) => !operator || [entry.operator, entry.osUser, entry.answers?.askedBy.operator].includes(operator))
    .map((entry) => journalRow(session, entry))
    .filter(
      (row) => (!outcome || row.outcome === outcome) && (!range || (row.time >= range.from && row.time <= range.to)),
    )
    .reverse();
}

const undoEntry = defineAction<JournalRow>({
  label: t('撤销', 'Undo'),
  key: 'u',
  verb: verb('undo <entry>', t('撤销一次对设置的修改', 'Reverse an edit of settings'), '7K2M9XQA --dry-run'),
  on: 'row',
  unavailable: ({ entry }) => whyNoUndo(entry),
  plan: (session, rows) => planUndo(session, theRow(rows).entry),
});

const repairJournal = defineAction<JournalRow>({
  label: repairTitle,
  key: 'f',
  verb: {
    ...verb(
      'repair',
      t(
        '记录丢失、变旧或损坏之后，从服务器补回能补的，恢复修改',
        'After the record was lost, put back or damaged: learn what the server knows, and let writes go on',
      ),
      '--dry-run',
      '--confirm default',
    ),
    confirms: true,
  },
  seldom: true,
  on: 'nothing',
  plan: planRepair,
});

const fronts = [
  option('console', 'console', t('控制台', 'console')),
  option('command', 'command', t('命令', 'command')),
  option('server', 'server', t('服务器', 'server')),
];

const column = columnsOf<JournalRow>();

export const auditList = defineList({
  title: t('操作日志', 'Journal'),
  verb: verb(
    'list',
    t('列出操作日志', 'List the journal'),
    '--outcome unknown',
    '--from 2026-12-01 --output december.xlsx',
  ),
  filters: {
    outcome: optional(field.choice<string>(t('结果', 'Outcome'), outcomeOptions, { initial: '' })),
    action: field.text(t('操作', 'Action'), { hint: t('送分、赔率、orders…', 'orders, points.send, …') }),
    operator: field.text(t('操作员', 'Operator'), { hint: t('或系统用户', 'or OS user') }),
    user: playerFilter(),
    key: field.text('Key'),
    range: optional(field.range({ daysBack: 36_500 })),
  },
  usualRange: () => presets.week,
  columns: [
    column.id('id', t('编号', 'Entry'), { rank: 6 }),
    column.time('time', t('时间', 'Time'), { rank: 9 }),
    column.text('operator', t('操作员', 'Operator'), { rank: 6 }),
    column.text('osUser', t('系统用户', 'OS user'), { rank: 2 }),
    column.choice('front', t('来源', 'Via'), fronts, { rank: 1 }),
    column.id('action', t('操作', 'Action'), { rank: 9, cell: ({ action }) => ({ text: actionName(action) }) }),
    column.id('target', t('对象', 'Target'), { rank: 4 }),
    column.id('userId', t('玩家ID', 'Player'), { rank: 8 }),
    column.money('amount', t('金额', 'Amount'), { rank: 8 }),
    column.choice('outcome', t('结果', 'Outcome'), outcomeOptions, { rank: 9 }),
    column.text('reason', t('原因', 'Reason'), {
      rank: 4,
      cell: ({ action, reason }) => ({ text: action === 'audit.resolve' ? outcomeName(reason) : reason }),
    }),
    column.text('message', t('说明', 'Message'), {
      rank: 3,
      cell: ({ entry }) => ({ text: entry.result?.message ?? '' }),
    }),
    column.text('detail', t('内容', 'Detail'), {
      rank: 5,
      cell: ({ entry }, { compact }) => ({
        text: compact && entry.edits ? joined(entry.edits, '; ') : detailOf(entry),
      }),
    }),
    column.text('key', 'Key', { only: 'detail' }),
    column.id('reference', t('备注里的编号', 'Reference in the remark'), { only: 'detail' }),
    column.text('overrode', t('人工放行', 'Guards passed'), { only: 'detail' }),
    column.text('resolvedBy', t('核实人', 'Resolved by'), { only: 'detail' }),
    column.number('line', t('对账单行号', 'Statement line'), { only: 'detail' }),
    column.id('ref', t('对账单流水号', 'Statement reference'), { only: 'detail' }),
    column.text('run', t('转账名单', 'Transfer list'), { only: 'detail' }),
    column.id('request', t('申请号', 'Request'), { only: 'detail' }),
    column.text('askedBy', t('申请人', 'Asked by'), { only: 'detail' }),
    column.text('answeredBy', t('批准或驳回人', 'Answered by'), { only: 'detail' }),
  ],
  fetch: computed(async (session, filter: JournalFilter) => {
    const rows = journalEntries(session, filter);
    const record = recordOf(session);
    // An empty list would say that nothing has happened.
    if (rows.length === 0 && ['damaged', 'unusable'].includes(record.trouble()?.kind ?? ''))
      throw new GuardError(record.toldWarning() ?? '');
    if (rows.length === 0 && filter.action) checkAction(session, filter.action);
    return rows;
  }),
  id: ({ id }) => id,
  find: async (session, typed) => findEntry(session, typed),
  player: ({ userId }) => userId ?? undefined,
  actions: [undoEntry, resolveAsSent, resolveAsNotSent, repairJournal],
  live: true,
  local: true,
});
