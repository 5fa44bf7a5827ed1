import type { Command } from 'commander';
import { parseId } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import { approveOrders } from '../../operations/money/orders/actions.ts';
import { planApprovals } from '../../operations/money/transfers/approval.ts';
import { listOfLists, transferList } from '../../operations/money/transfers/list.ts';
import {
  checkNewList,
  listName,
  planCopy,
  settleEarlierApprovals,
  withListing,
} from '../../operations/money/transfers/listing.ts';
import { markFailed, planPaid, refundTransfers, retryTransfers } from '../../operations/money/transfers/steps.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { addBatchFlags, addColumnsFlag, batchOptions, columnsNeedFile } from '../kit/batch-flags.ts';
import { openSession } from '../kit/connection.ts';
import { addListVerbs } from '../kit/declared.ts';
import { addFieldFlags, type Flags, parseFlags } from '../kit/flags.ts';
import type { Define } from '../kit/noun.ts';
import { requiredFile } from '../kit/output-flags.ts';
import { verbsOf } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';
import { holdFlagged, orderBatch } from './orders.ts';
import { settleCommand, sources } from './settle.ts';
import { statementAt } from './statement.ts';

const nameIn = ({ args: [name] }: Command): string =>
  parseFlags({ fields: { name: listName } }, { name }, new Date()).name;

export const transfers: Define = (parent, context) => {
  const { say } = context.io;
  const verb = verbsOf(
    parent,
    context,
    'create 1226a --all-pending --max-amount 5000 --output 1226a.xlsx',
    'paid 1226a',
  );
  const withOutput = (command: Command) =>
    command.requiredOption('-o, --output <file>', say(t('名单文件：.csv 或 .xlsx', "The list's file: .csv or .xlsx")));
  const sheetIn = ({ output }: Flags) => ({ path: requiredFile(String(output)), say });

  const create = verb(
    'create <name>',
    t('通过下分并扣分，再把它们和所有待转账的写成名单', 'Approve withdrawals, then list them and all that is owed'),
    '1226a --all-pending --max-amount 5000 --output 1226a.xlsx',
    '1226b --output 1226b.xlsx',
  );
  settleCommand(withOutput(create), context, {
    ...orderBatch(approveOrders, () => 'down'),
    modes: [
      {
        flag: 'output',
        takes: sources,
        async plan({ session, flags, targets, planChosen }) {
          const [name, sheet] = [nameIn(create), sheetIn(flags)];
          checkNewList(session, name, sheet);
          await settleEarlierApprovals(session);
          const { plan, ...more } =
            targets || flags.allPending
              ? await planChosen((orders) => planApprovals(session, orders, name))
              : { plan: await planApprovals(session, [], name) };
          return { ...more, plan: withListing(session, plan, name, sheet) };
        },
      },
    ],
  }).option('--hold-flagged', say(holdFlagged));

  addListVerbs(verb, context, transferList);
  addListVerbs(verb, context, listOfLists);

  const copy = verb(
    'export <name>',
    t('再写一份名单，标明是副本，不含已了结的', 'Write a list again, marked as a copy, without its closed rows'),
    '1226a --output 1226a-copy.xlsx',
  );
  addWriteFlags(withOutput(copy), context).action(async (_name: string, flags: WriteFlags) => {
    const session = openSession(context);
    await performWrite(context, session, flags, planCopy(session, nameIn(copy), sheetIn(flags)));
  });

  const paid = verb(
    'paid <name> [ids...]',
    t('登记名单上的转账已转出；不给订单号则是全部', 'Record that the transfers of a list were paid: these, or all'),
    '1226a',
    '1226a --statement bank.csv',
  );
  paid.option(
    '--statement <file>',
    say(
      t(
        '付款账户的对账单：只登记有自己那行支出的',
        "The paying account's statement: only those with an outgoing line of their own",
      ),
    ),
  );
  addWriteFlags(addColumnsFlag(paid, context), context).action(
    async (_name: string, typed: string[], flags: WriteFlags) => {
      const [name, ids] = [nameIn(paid), typed.map(parseId)];
      if (flags.columns !== undefined && flags.statement === undefined) throw columnsNeedFile();
      const statement = flags.statement !== undefined && (await statementAt(context, String(flags.statement), flags));
      const session = openSession(context);
      const plan = statement
        ? await (await import('../../operations/money/transfers/by-statement.ts')).planPaidByStatement(
            session,
            name,
            ids,
            statement,
          )
        : planPaid(session, name, ids);
      await performWrite(context, session, flags, plan);
    },
  );

  function byIds<Values>(
    name: string,
    action: Action<{ id: string; transfer: null }, Values>,
    about: Phrase,
    example: string,
  ) {
    const command = verb(`${name} <ids...>`, about, example);
    if (action.form) addFieldFlags(command, context, action.form.fields);
    return addWriteFlags(command, context).action(async (ids: string[], flags: WriteFlags) => {
      const rows = ids.map((id) => ({ id: parseId(id), transfer: null }));
      const [values, options] = [
        (action.form && parseFlags(action.form, flags, new Date())) as Values,
        batchOptions(flags),
      ];
      const session = openSession(context);
      await performWrite(context, session, flags, await action.plan(session, rows, values), options);
    });
  }
  byIds(
    'failed',
    markFailed,
    t('登记没转成、或被银行退回的转账', 'Record transfers that did not go, or that the bank sent back'),
    '883 --reason 卡号有误',
  );
  byIds(
    'retry',
    retryTransfers,
    t('把失败的转账放进下一份名单，收款人不变', 'Put failed transfers on the next list, to the same payee'),
    '883',
  );
  addBatchFlags(
    byIds(
      'refund',
      refundTransfers,
      t('把失败的转账退回玩家余额', "Give failed transfers back to the players' balances"),
      '883',
    ),
    context,
  );
};
