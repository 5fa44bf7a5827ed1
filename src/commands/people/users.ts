import { t } from '../../text/phrase.ts';
import type { Define } from '../noun.ts';
import { subcommand, withExamples } from '../usage.ts';
import { showCommand } from './user-show.ts';

export const users: Define = (parent, context) => {
  withExamples(parent, context, 'users show 10001');
  showCommand(
    subcommand(
      parent,
      context,
      'show',
      t('一个玩家的总数据、投注统计和下分账户', "A player's totals, bets and payout accounts"),
      'users show 10001',
      'users show 10001 --lottery 2 --range today --json',
    ),
    context,
  );
};
