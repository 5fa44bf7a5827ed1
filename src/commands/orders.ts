import { type Command, Option } from 'commander';
import type { Action } from '../operations/declare/action.ts';
import { approveOrders, cancelOrders, riskOrders } from '../operations/orders/actions.ts';
import { orderLists } from '../operations/orders/list.ts';
import { allPendingOrders, type Order, type OrderKind, orderQueue } from '../operations/orders/queue.ts';
import { findRows } from '../operations/queue.ts';
import { type Phrase, t } from '../text/phrase.ts';
import type { Flags } from './flags.ts';
import { listCommand } from './list.ts';
import type { Define } from './noun.ts';
import { settleCommand } from './settle.ts';
import { subcommand, withExamples } from './usage.ts';

const kindOf = (flags: Flags) => flags.kind as OrderKind;

export const orders: Define = (parent, context) => {
  withExamples(parent, context, 'orders list --kind up', 'orders approve --kind up 881');
  const verb = (name: string, about: Phrase, example: string): Command =>
    subcommand(parent, context, name, about, `orders ${name} ${example}`).addOption(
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
      pending: (session, filter, flags) => allPendingOrders(session, kindOf(flags), filter),
      find: (session, ids, flags) => findRows(orderQueue(session, kindOf(flags)), ids),
    });
  settle('approve', approveOrders, '--kind up 881 882 --yes');
  settle('cancel', cancelOrders, '--kind down 883 --reason 信息不符');
  settle('risk', riskOrders, '--kind down 883 --reason 多账号');
};
