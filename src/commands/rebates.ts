import type { Action } from '../operations/declare/action.ts';
import { grantGoodwill } from '../operations/payments.ts';
import { findRows } from '../operations/queue.ts';
import { cancelRebates, confirmRebates } from '../operations/rebates/actions.ts';
import { rebateList } from '../operations/rebates/list.ts';
import { allPendingRebates, type Rebate, rebateQueue } from '../operations/rebates/queue.ts';
import { t } from '../text/phrase.ts';
import { listCommand } from './list.ts';
import type { Define } from './noun.ts';
import { settleCommand } from './settle.ts';
import { subcommand, withExamples } from './usage.ts';
import { actionCommand } from './write.ts';

export const rebates: Define = (parent, context) => {
  withExamples(parent, context, 'rebates list', 'rebates confirm --all-pending --dry-run');
  listCommand(
    subcommand(parent, context, 'list', t('列出回红', 'List rebates'), 'rebates list --state all'),
    context,
    rebateList,
  );

  const { state: _state, ...filters } = rebateList.filters;
  const settle = <Values>(name: string, action: Action<Rebate, Values>, example: string) =>
    settleCommand(subcommand(parent, context, name, action.label, `rebates ${name} ${example}`), context, {
      action,
      filters,
      pending: allPendingRebates,
      find: (session, ids) => findRows(rebateQueue(session), ids),
    });
  settle('confirm', confirmRebates, '--all-pending --yes');
  settle('cancel', cancelRebates, '52 --reason 对刷');

  const example = 'rebates grant --user 10001 --amount 18.8 --remark 生日';
  actionCommand(subcommand(parent, context, 'grant', grantGoodwill.label, example), context, grantGoodwill);
};
