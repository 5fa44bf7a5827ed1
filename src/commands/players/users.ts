import { findUser, userEditor, userFields, userList, userStateEditor } from '../../operations/players/users.ts';
import { t } from '../../text/phrase.ts';
import { byId, editCommand } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { showCommand } from './user-show.ts';

const stateVerbs = [
  ['mute', 'muted', t('禁言', 'Mute a player')],
  ['ban', 'banned', t('封号', 'Ban a player')],
  ['restore', 'normal', t('恢复正常', 'Lift a mute or a ban')],
] as const;

export const users: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'show 10001');
  listCommand(
    verb('list', t('列出或查找玩家', 'List players, or search for some'), '--by phone --search 10000001000'),
    context,
    userList,
  );
  showCommand(
    verb(
      'show',
      t('一个玩家的总数据、投注统计和下分账户', "A player's totals, bets and payout accounts"),
      '10001',
      '10001 --lottery 2 --range today --json',
    ),
    context,
  );
  editCommand(
    verb('set <id>', t('修改昵称、手机号或QQ号', 'Change the nickname, phone or QQ'), '10001 --name 清风徐来'),
    context,
    {
      fields: userFields,
      editor: byId(async (id, session) => userEditor(await findUser(session, id))),
    },
  );
  const editor = byId(async (id, session) => userStateEditor(await findUser(session, id)));
  for (const [name, state, about] of stateVerbs)
    editCommand(verb(`${name} <id>`, about, '10001'), context, { fields: {}, fixed: { state }, editor });
};
