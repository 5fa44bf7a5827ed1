import { type Command, Option } from 'commander';
import { RefusedError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import type { Session } from '../../engine/session.ts';
import { approveOrders, cancelOrders, riskOrders } from '../../operations/money/orders/actions.ts';
import { holdOrder, releaseOrder } from '../../operations/money/orders/holds.ts';
import { orderLists } from '../../operations/money/orders/list.ts';
import { allPendingOrders, type Order, type OrderKind, orderQueue } from '../../operations/money/orders/queue.ts';
import { findRows } from '../../operations/money/queue.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Flags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { actionCommand } from '../kit/write.ts';
import { orderShowCommand } from './order-show.ts';
import { settleCommand } from './settle.ts';
import { matchCommand } from './statement.ts';

const kindOf = (flags: Flags) => flags.kind as OrderKind;

export const orders: Define = (parent, context) => {
  const plainVerb = verbsOf(parent, context, 'list --kind up', 'approve --kind up 881');
  const verb = (name: string, about: Phrase, example: string): Command =>
    plainVerb(name, about, example).addOption(
      new Option('--kind <kind>', context.io.say(t('up 上分，down 下分', 'up for top-ups, down for withdrawals')))
        .choices(['up', 'down'])
        .makeOptionMandatory(),
    );

  listCommand(
    verb('list', t('列出订单', 'List orders'), '--kind down --state all --from yesterday'),
    context,
    orderLists.up,
    (flags) => orderLists[kindOf(flags)],
  );

  const { state: _state, ...filters } = orderLists.up.filters;
  const settle = <Values>(name: string, action: Action<Order, Values>, example: string) =>
    settleCommand(verb(name, action.label, example), context, {
      action,
      filters,
      pays: action === approveOrders,
      needsMaxAmount: action === approveOrders,
      select: (session, filter, flags) => ({
        kind: kindOf(flags),
        queue: orderQueue(session, kindOf(flags)),
        pending: (onUnreadable) => allPendingOrders(session, kindOf(flags), filter, onUnreadable),
        amountOf: ({ balance }) => balance,
      }),
    });
  settle('approve', approveOrders, '--kind up --file verified.csv --yes').option(
    '--hold-flagged',
    context.io.say(
      t(
        '有疑点或未能核对的留给人工；各项核对见 orders show',
        'Leave to a person any order whose checks (see orders show) are not all clear',
      ),
    ),
  );
  settle('cancel', cancelOrders, '--kind down 883 --reason 信息不符');
  settle('risk', riskOrders, '--kind down 883 --reason 多账号');

  matchCommand(verb('match', t('拿对账单比对待处理的上分；不做修改', 'Hold a statement against the pending top-ups; it changes nothing'), '--kind up --statement statement.csv'), context);

  const findOrder = async (session: Session, [typed = '']: string[], flags: Flags) => {
    const id = parseId(typed);
    const order = (await findRows(orderQueue(session, kindOf(flags)), [id])).get(id);
    if (!order) throw new RefusedError(t(`找不到订单 ${id}`, `Order ${id} was not found`));
    return [order];
  };
  const about = t('一个订单的收款人、玩家、核对结果和资金往来', "An order's payee, player, checks and money timeline");
  orderShowCommand(verb('show <id>', about, '--kind down 883 --json'), context, findOrder);
  actionCommand(
    verb('hold', holdOrder.label, '--kind down 883 --note 正在转账').argument('<id>'),
    context,
    holdOrder,
    findOrder,
  );
  const release = verb('release', releaseOrder.label, '--kind down 883').argument('<id>');
  actionCommand(release.addOption(new Option('--note <text>').hideHelp()), context, releaseOrder, findOrder);
};
