// A handover as titled tables, for the screen and the command.
import type { Money } from '../../domain/money.ts';
import { dayOf } from '../../domain/time.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { type Part, part } from '../../engine/declare/document.ts';
import { outcomeLabels } from '../../engine/write/plan.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { openTransfersPart } from '../money/transfers/list.ts';
import { actionName } from '../team/action-names.ts';
import type { Handover } from './shift.ts';
import { workKinds } from './work.ts';

export const shiftTitle = t('交班', 'Handover');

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
  time?: Date | null;
  oldest?: Date | null;
  name?: string;
  text?: string;
  content?: string;
  unread?: number;
  outcome?: string;
  detail?: string;
  wording?: Phrase;
}

const column = columnsOf<Line>();
const operator = column.text('operator', t('操作员', 'Operator'));
const kind = column.choice('kind', t('类型', 'Kind'), workKinds);
const amount = column.money('amount', t('金额', 'Amount'));
const time = column.time('time', t('时间', 'Time'));
const player = column.id('userId', t('玩家ID', 'Player'));
const totals = [kind, column.number('count', t('笔数', 'Count')), amount];

export const operatorColumns = [operator, ...totals];

const sections = [
  ['notes', t('交班留言', 'Notes'), [time, operator, column.text('text', t('留言', 'Note'))]],
  ['operators', t('各操作员', 'By operator'), operatorColumns],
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
      column.id('action', t('操作', 'Action'), { cell: ({ action = '' }) => ({ text: actionName(action) }) }),
      column.id('target', t('对象', 'Target')),
      player,
      amount,
    ],
  ],
  [
    'unanswered',
    t('未回复的会话', 'Unanswered chats'),
    [
      player,
      column.text('name', t('昵称', 'Nickname')),
      time,
      column.number('unread', t('未读', 'Unread')),
      column.text('content', t('最后一条', 'Last message')),
    ],
  ],
  [
    'changes',
    t('设置和玩家的改动', 'Changes to settings and players'),
    [
      time,
      operator,
      player,
      column.text('detail', t('内容', 'Detail'), {
        cell: ({ wording, outcome }) =>
          outcome === 'done'
            ? { text: wording ?? '' }
            : { text: joined([outcomeLabels.unknown, wording], '; '), tone: 'bad' },
      }),
    ],
  ],
] as const;

export function shiftParts(shift: Handover): Part[] {
  const parts = sections.map(([name, title, columns]) => part<Line>({ name, title, columns, rows: shift[name] }));
  const holdsAt = parts.findIndex(({ name }) => name === 'holds');
  return parts.toSpliced(holdsAt, 0, openTransfersPart(shift.runs));
}

export function shiftScope({ submittedSince }: Handover): Phrase {
  const first = dayOf(submittedSince);
  return t(
    `合计含 ${first} 起提交的单据。搁置、结果不明和改动来自本地日志，不含在网页后台做的。`,
    `Totals cover what was submitted from ${first}. Holds, unknowns and changes come from the local journal, which does not see the web client.`,
  );
}
