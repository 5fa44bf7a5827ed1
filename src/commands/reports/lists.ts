import type { List } from '../../engine/declare/list.ts';
import { balanceChangeList } from '../../operations/reports/balances.ts';
import { betList } from '../../operations/reports/bets.ts';
import { drawList } from '../../operations/reports/draws.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { subcommand, withExamples } from '../kit/usage.ts';

const listNoun =
  <Row extends object, Filter>(list: List<Row, Filter>, ...examples: string[]): Define =>
  (parent, context) => {
    withExamples(parent, context, ...examples);
    listCommand(subcommand(parent, context, 'list', list.title, ...examples), context, list);
  };

export const bets = listNoun(betList, 'bets list --user 10001 --range today', 'bets list --all --output bets.xlsx');

export const balances = listNoun(
  balanceChangeList,
  'balances list --type rebate --range yesterday',
  'balances list --all --labels --output changes.csv',
);

export const draws: Define = (parent, context) => {
  listNoun(drawList, 'draws list --latest 10', 'draws list --lottery 1 --period 114208000 --json')(parent, context);
  // Whoever asks for the latest 100 wants all of them, not their first page.
  parent.hook('preAction', (_parent, command) => {
    const { latest, page, pageSize } = command.opts();
    if (latest && !page && !pageSize) command.setOptionValue('all', true);
  });
};
