import { type Command, Option } from 'commander';
import type { Action } from '../../engine/declare/action.ts';
import { approveOrders, cancelOrders, riskOrders } from '../../operations/money/orders/actions.ts';
import { holdOrder, releaseOrder } from '../../operations/money/orders/holds.ts';
import { orderLists, payTypeFilter, pendingFilters } from '../../operations/money/orders/list.ts';
import { allPendingOrders, type Order, type OrderKind, orderQueue } from '../../operations/money/orders/queue.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Flags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { orderShowCommand } from './order-show.ts';
import { type Mode, type SettlingVerb, settleCommand } from './settle.ts';
import { addStatementFlags, matchCommand, statementMode } from './statement.ts';

const kindFlagOf = (flags: Flags) => flags.kind as OrderKind;

const filters = pendingFilters();

export const orderBatch = <Values>(
  action: Action<Order, Values>,
  kindIn = kindFlagOf,
): SettlingVerb<Order, Parameters<typeof allPendingOrders>[2], Values> => ({
  action,
  filters,
  pays: action === approveOrders,
  needsMaxAmount: action === approveOrders,
  names: [payTypes],
  select: (session, filter, flags) => ({
    kind: kindIn(flags),
    queue: orderQueue(session, kindIn(flags)),
    pending: (onUnreadable) => allPendingOrders(session, kindIn(flags), filter, onUnreadable),
    amountOf: ({ balance }) => balance,
  }),
});

export const holdFlagged = t(
  '轻微的疑点也留给人工，如首单；各项核对见 orders show',
  'Leave to a person what would only be flagged, as a first order; see orders show',
);

export const orders: Define = (parent, context) => {
  const { say } = context.io;
  const plainVerb = verbsOf(parent, context, 'list --kind up', 'approve --kind up 881');
  const kindFlag = () =>
    new Option('--kind <kind>', say(t('up 上分，down 下分', 'up for top-ups, down for withdrawals')));
  const verb = (name: string, about: Phrase, ...examples: string[]): Command =>
    plainVerb(name, about, ...examples).addOption(kindFlag().choices(['up', 'down']).makeOptionMandatory());

  listCommand(
    verb(
      'list',
      t('列出上分或下分订单，默认是待处理的', 'List top-ups or withdrawals, by default the pending ones'),
      '--kind down --state all --from yesterday',
      '--kind up --settled today --no-manual',
    ),
    context,
    { ...orderLists.up, filters: { ...orderLists.up.filters, payType: payTypeFilter() } },
    (flags) => orderLists[kindFlagOf(flags)],
  );

  const settle = <Values>(command: Command, action: Action<Order, Values>, ...modes: Mode<Order>[]) =>
    settleCommand(command, context, { ...orderBatch(action), modes });

  const approve = verb(
    'approve',
    t('通过订单：给上分加分，或给下分扣分', 'Approve orders: credit top-ups, or debit withdrawals'),
    '--kind up --statement statement.csv --yes',
    '--kind down 883',
  );
  addStatementFlags(settle(approve, approveOrders, statementMode(context)), context).option(
    '--hold-flagged',
    say(holdFlagged),
  );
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

  settle(
    verb(
      'hold',
      t('搁置订单：批量处理会跳过它', 'Hold orders, so that batches leave them'),
      '--kind down 883 --note 等玩家回电',
    ),
    holdOrder,
  );
  settle(verb('release', t('解除搁置', 'Lift holds'), '--kind down 883'), releaseOrder);
};
