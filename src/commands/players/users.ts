import { userList } from '../../operations/players/users.ts';
import { t } from '../../text/phrase.ts';
import { addListVerbs } from '../kit/declared.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { showCommand } from './user-show.ts';

export const users: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'show 10001');
  addListVerbs(verb, context, userList);
  showCommand(
    verb(
      'show',
      t('一个玩家的总数据、投注统计和下分账户', "A player's totals, bets and payout accounts"),
      '10001',
      '10001 --lottery 2 --range today --json',
    ),
    context,
  );
};
