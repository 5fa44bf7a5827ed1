import { type Command, Option } from 'commander';
import type { Action } from '../../engine/declare/action.ts';
import { approveOrders, cancelOrders, riskOrders } from '../../operations/money/orders/actions.ts';
import { holdOrder, releaseOrder } from '../../operations/money/orders/holds.ts';
import { orderLists, payTypeFilter, pendingFilters } from '../../operations/money/orders/list.ts';
import { allPendingOrders, type Order, type OrderKind, orderQueue } from '../../operations/money/orders/queue.ts';
import { transferList, transferNote } from '../../operations/money/runs/list.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { addFieldFlags, type Flags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { orderShowCommand } from './order-show.ts';
import { listingMode, releasingMode, resolveCommand, settlingMode } from './runs.ts';
import { type Mode, settleCommand } from './settle.ts';
import { addStatementFlags, matchCommand, statementMode } from './statement.ts';

const kindOf = (flags: Flags) => flags.kind as OrderKind;

export const orders: Define = (parent, context) => {
  const { say } = context.io;
  const plainVerb = verbsOf(parent, context, 'list --kind up', 'approve --kind up 881');
  const kindFlag = () =>
    new Option('--kind <kind>', say(t('up 上分，down 下分', 'up for top-ups, down for withdrawals')));
  const verb = (name: string, about: Phrase, ...examples: string[]): Command =>
    plainVerb(name, about, ...examples).addOption(kindFlag().choices(['up', 'down']).makeOptionMandatory());
  const runVerb = (name: string, about: Phrase, ...examples: string[]): Command =>
    plainVerb(name, about, ...examples).addOption(kindFlag().choices(['down']).default('down').hideHelp());

  listCommand(
    verb(
      'list',
      t('列出上分或下分订单，默认是待处理的', 'List top-ups or withdrawals, by default the pending ones'),
      '--kind down --state all --from yesterday',
      '--kind up --settled today --no-manual',
    ),
    context,
    { ...orderLists.up, filters: { ...orderLists.up.filters, payType: payTypeFilter() } },
    (flags) => orderLists[kindOf(flags)],
  );

  const filters = pendingFilters();
  const settle = <Values>(command: Command, action: Action<Order, Values>, ...modes: Mode<Order>[]) =>
    settleCommand(command, context, {
      action,
      filters,
      modes,
      pays: action === approveOrders,
      needsMaxAmount: action === approveOrders,
      names: [payTypes],
      select: (session, filter, flags) => ({
        kind: kindOf(flags),
        queue: orderQueue(session, kindOf(flags)),
        pending: (onUnreadable) => allPendingOrders(session, kindOf(flags), filter, onUnreadable),
        amountOf: ({ balance }) => balance,
      }),
    });
  const holdFlagged = say(
    t(
      '轻微的疑点也留给人工，如首单；各项核对见 orders show',
      'Leave to a person what would only be flagged, as a first order; see orders show',
    ),
  );

  const approve = verb(
    'approve',
    t('通过订单：给上分加分，或给下分扣分', 'Approve orders: credit top-ups, or debit withdrawals'),
    '--kind up --statement statement.csv --yes',
    '--kind down --run 1226a',
  );
  addStatementFlags(settle(approve, approveOrders, statementMode(context), settlingMode), context)
    .option(
      '--run <name>',
      say(t('结清这个转账批次里仍与名单一致的', "Settle this transfer run's withdrawals that are still as listed")),
    )
    .option('--hold-flagged', holdFlagged);
  settle(
    verb('cancel', t('取消待处理的订单', 'Cancel pending orders'), '--kind down 883 --reason 信息不符'),
    cancelOrders,
  );
  settle(
    verb(
      'risk',
      t('经风控接口取消待处理的订单', 'Cancel pending orders through risk control'),
      '--kind down 883 --reason 多账号',
    ),
    riskOrders,
  );

  matchCommand(
    verb(
      'match',
      t('拿对账单比对待处理的上分', 'Hold a statement against the pending top-ups'),
      '--kind up --statement statement.csv',
    ),
    context,
  );

  const about = t(
    '显示一个订单的收款人、玩家、核对结果和资金往来',
    "Show an order's payee, player, checks and money timeline",
  );
  orderShowCommand(verb('show <id>', about, '--kind down 883 --json'), context);

  const hold = verb(
    'hold',
    t('搁置订单，或把下分列入转账批次', 'Hold orders, or list withdrawals in a transfer run'),
    '--kind down 883 --note 等玩家回电',
    '--kind down --all-pending --max-amount 5000 --run 1226a --output 1226a.xlsx',
  );
  settle(hold, holdOrder, listingMode(context))
    .option(
      '--run <name>',
      say(t('新建转账批次；已有的则再写一份副本', 'Make a transfer run; of one that exists, write a copy of the list')),
    )
    .option('--output <file>', say(t('转账名单：.csv 或 .xlsx', "The run's list: .csv or .xlsx")))
    .option('--hold-flagged', holdFlagged);
  const release = verb(
    'release',
    t('解除搁置，或退回没转成的下分', 'Lift holds, or give back the transfers that failed'),
    '--kind down 883',
    '--kind down --run 1226a 883 --note 卡号有误',
  );
  addFieldFlags(settle(release, releaseOrder, releasingMode), context, transferNote).option(
    '--run <name>',
    say(t('从这个转账批次退回', 'Give them back from this transfer run')),
  );

  listCommand(
    runVerb('runs', t('列出转账批次里还没了结的下分', 'List what is still open in transfer runs'), '', '--run 1226a'),
    context,
    transferList,
  );
  resolveCommand(
    runVerb(
      'resolve <ids...>',
      t('登记“可能已付”的下分到底转没转', 'Record whether a withdrawal that is possibly paid was paid'),
      '--run 1226a 883 --sent',
    ),
    context,
  );
};
