import { Option } from 'commander';
import type { List } from '../../engine/declare/list.ts';
import type { OrderKind } from '../../operations/money/orders/queue.ts';
import { careList } from '../../operations/players/care/report.ts';
import {
  dataReportTitle,
  dayList,
  payShareLists,
  playerResultList,
  retainedList,
} from '../../operations/reports/data-report.ts';
import { balanceReportList, betDetailList, betReportList } from '../../operations/reports/legacy-reports.ts';
import { referralList } from '../../operations/reports/referrals.ts';
import { t } from '../../text/phrase.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { dailyCommand, dataCommand } from './figures.ts';
import { closeCommand, reconcileCommand } from './reconcile.ts';
import { shiftCommand, shiftNoteCommand } from './shift.ts';

export const report: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'data --range last-month', 'daily --date yesterday', 'reconcile');
  const listVerb = <Row extends object, Filter>(name: string, list: List<Row, Filter>, ...examples: string[]) =>
    listCommand(verb(name, list.title, ...examples), context, list);

  dataCommand(verb('data', dataReportTitle, '--range 7d', '--from 2026-12-01 --to 2026-12-15 --json'), context);
  listVerb('days', dayList, '--range last-month --labels --output days.xlsx');
  const kind = new Option('--kind <kind>', context.io.say(t('上分或下分', 'Top-ups or withdrawals')));
  listCommand(
    verb(
      'pay-types',
      t('按支付类型的上分或下分', 'Top-ups or withdrawals by pay type'),
      '--kind up --range month',
    ).addOption(kind.choices(['up', 'down']).makeOptionMandatory()),
    context,
    payShareLists.up,
    (flags) => payShareLists[flags.kind as OrderKind],
  );
  listVerb('players', playerResultList, '--range yesterday --all');
  listVerb('retained', retainedList, '--date yesterday --user 10001');
  listVerb('bets', betReportList, '--lottery 2 --search 10001', '--all --output bets.csv');
  listVerb('bet-detail', betDetailList, '--bill 120', '--order 121');
  listVerb('balances', balanceReportList, '--type up,down --range yesterday');
  listVerb('referrals', referralList, '--introducer 10001');
  listCommand(
    verb(
      'care',
      t(
        '列出有沉迷迹象的玩家和相应的数字；迹象不是诊断',
        'List the players with signs of harm, and the figures; signs are not a diagnosis',
      ),
      '',
      '--range month --json',
    ),
    context,
    careList,
  );

  dailyCommand(
    verb('daily', t('一天的数字，适合邮寄', "A day's figures, fit to be mailed"), '--date yesterday'),
    context,
  );
  shiftCommand(
    verb(
      'shift',
      t('交班：各操作员的合计和未了事项', 'A handover: totals by operator, and what is still open'),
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
