import { Option } from 'commander';
import type { List } from '../../engine/declare/list.ts';
import type { OrderKind } from '../../operations/money/orders/queue.ts';
import { careList } from '../../operations/players/care/report.ts';
import { dayList, payShareLists, playerResultList, retainedList } from '../../operations/reports/data-report.ts';
import { balanceReportList, betDetailList, betReportList } from '../../operations/reports/legacy-reports.ts';
import { referralList } from '../../operations/reports/referrals.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { dailyCommand, dataCommand } from './figures.ts';
import { closeCommand, reconcileCommand } from './reconcile.ts';
import { shiftCommand, shiftNoteCommand } from './shift.ts';

export const report: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'data --range last-month', 'daily --date yesterday', 'reconcile');
  const listVerb = <Row extends object, Filter>(
    name: string,
    list: List<Row, Filter>,
    about: Phrase,
    ...examples: string[]
  ) => listCommand(verb(name, about, ...examples), context, list);

  dataCommand(
    verb(
      'data',
      t('显示一段时间的上下分、流水和盈亏', 'Show the top-ups, withdrawals, turnover and win or loss of a range'),
      '--range 7d',
      '--from 2026-12-01 --to 2026-12-15 --json',
    ),
    context,
  );
  listVerb(
    'days',
    dayList,
    t('逐日列出盈亏报表的各项数字', "List the data report's figures day by day"),
    '--range last-month --labels --output days.xlsx',
  );
  const kind = new Option('--kind <kind>', context.io.say(t('上分或下分', 'Top-ups or withdrawals')));
  listCommand(
    verb(
      'pay-types',
      t('按支付类型列出上分或下分', 'List top-ups or withdrawals by pay type'),
      '--kind up --range month',
    ).addOption(kind.choices(['up', 'down']).makeOptionMandatory()),
    context,
    payShareLists.up,
    (flags) => payShareLists[flags.kind as OrderKind],
  );
  listVerb(
    'players',
    playerResultList,
    t('列出平台对各玩家的盈亏', "List the house's win or loss against each player"),
    '--range yesterday --all',
  );
  listVerb(
    'retained',
    retainedList,
    t('列出某天结束时各玩家的余额', "List the players' balances at the end of a day"),
    '--date yesterday --user 10001',
  );
  listVerb(
    'bets',
    betReportList,
    t('列出群内游戏的投注', 'List the bets of the group games'),
    '--lottery 2 --search 10001',
    '--output bets.csv',
  );
  listVerb(
    'bet-detail',
    betDetailList,
    t('列出一张账单或一个注单的投注', 'List the bets of one bill or one order'),
    '--bill 120',
    '--order 121',
  );
  listVerb(
    'balances',
    balanceReportList,
    t('列出群内会员的账变', "List the members' balance changes"),
    '--type up,down --range yesterday',
  );
  listVerb(
    'referrals',
    referralList,
    t('列出介绍人、下线和已返的介绍红', 'List introducers, their downlines and what was paid for them'),
    '--introducer 10001',
  );
  listVerb(
    'care',
    careList,
    t(
      '列出有沉迷迹象的玩家和相应的数字；迹象不是诊断',
      'List the players with signs of harm, and the figures; signs are not a diagnosis',
    ),
    '',
    '--range month --json',
  );

  dailyCommand(
    verb('daily', t('输出一天的数字，适合邮寄', "Print a day's figures, fit to be mailed"), '--date yesterday'),
    context,
  );
  shiftCommand(
    verb(
      'shift',
      t('输出交班单：各操作员的合计和未了事项', 'Print a handover: totals by operator, and what is still open'),
      '',
      '--since 22:00 --json',
    ),
    context,
  );
  shiftNoteCommand(
    verb('shift-note <text...>', t('给下一班留言', 'Leave a note for the next shift'), '1336 等玩家回电再处理'),
    context,
  );
  closeCommand(
    verb(
      'close [range]',
      t(
        '一天或一个月的结账：明细、对账和例外；有差异时退出码为 8',
        'Close a day or a month: rows, reconciliation and exceptions; exit 8 on a difference',
      ),
      'yesterday',
      'last-month --output close.xlsx',
    ),
    context,
  );
  reconcileCommand(
    verb(
      'reconcile',
      t(
        '核对订单、回红、账变和报表；有差异时退出码为 8',
        'Check orders, rebates and balance changes against the report; exit 8 if they differ',
      ),
      '',
      '--range yesterday --json',
    ),
    context,
  );
};
