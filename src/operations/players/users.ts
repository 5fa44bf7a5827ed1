import { listUsers, saveUserInfo, saveUserState, type User } from '../../api/players/users.ts';
import { parseId } from '../../domain/ids.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { defineEditor } from '../../engine/edit/editor.ts';
import { changedMessages, editLabel, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';
import { findUser, looksLikeId, userStates } from './lookup.ts';
import { addNote } from './notes.ts';
import { excludePlayer, mindingExclusion, type NamedPlayer } from './protection/exclude.ts';
import { limitPlayer } from './protection/set-caps.ts';

const userFields = {
  name: field.text(t('昵称', 'Nickname'), { required: nameRequired, maxLength: 50 }),
  phoneNo: field.text(t('手机号', 'Phone'), { maxLength: 30, flag: 'phone' }),
  qqNo: field.text(t('QQ号', 'QQ'), { maxLength: 30, flag: 'qq' }),
};

const stateField = field.choice(t('状态', 'State'), userStates);

const about = ({ id, name }: NamedPlayer) => ({
  title: joined([t('用户', 'User'), name]),
  id,
  userId: id,
  read: (session: Session) => findUser(session, id),
  messages: changedMessages,
});

export const userEditor = (user: NamedPlayer) =>
  defineEditor({
    action: 'users.set',
    ...about(user),
    fields: userFields,
    save: ({ api }, fresh, changes) => saveUserInfo(api, fresh, changes),
  });

export const userStateEditor = (user: NamedPlayer) =>
  defineEditor({
    action: 'users.state',
    ...about(user),
    fields: { state: stateField },
    amend: (session, plan, { state }) =>
      state ? mindingExclusion(session, plan, user, stateField.parse(state, session.now())) : plan,
    save: ({ api }, fresh, { state }) => saveUserState(api, fresh.id, state as number),
  });

const column = columnsOf<User>();
const idLabel = t('玩家ID', 'Player ID');
const registerIP = t('注册IP', 'Sign-up IP');
const lastLogIP = t('最后登录IP', 'Last IP');

export const userList = defineList({
  title: t('用户管理', 'Users'),
  verb: verb('list', t('列出或查找玩家', 'List players, or search for some'), '--by phone --search 10000001000'),
  playerFilter: 'search',
  filters: {
    by: field.choice(t('查找方式', 'Search by'), [
      option('auto', 'auto', t('ID或昵称', 'ID or nickname')),
      option('id', 'id', 'ID'),
      option('name', 'name', userFields.name.label),
      option('phone', 'phone', userFields.phoneNo.label),
      option('qq', 'qq', userFields.qqNo.label),
      option('registerIP', 'register-ip', registerIP),
      option('lastLogIP', 'last-ip', lastLogIP),
    ]),
    search: field.text(t('查找内容', 'Search for')),
  },
  columns: [
    column.id('id', idLabel, { rank: 9 }),
    column.text('name', userFields.name.label, { rank: 8 }),
    column.id('phoneNo', userFields.phoneNo.label, { rank: 6 }),
    column.text('phoneNoAddress', t('手机归属地', 'Phone region'), { only: 'detail' }),
    column.id('qqNo', userFields.qqNo.label, { rank: 4 }),
    column.money('balance', t('余额', 'Balance'), { rank: 8 }),
    column.id('introduceId', t('介绍人ID', 'Introducer'), {
      rank: 2,
      cell: ({ introduceId }) => ({ text: Number(introduceId) ? String(introduceId) : '—' }),
    }),
    column.time('registerTime', t('注册时间', 'Signed up'), { rank: 3 }),
    column.id('registerIP', registerIP, { rank: 1 }),
    column.text('registerIPAddress', t('注册地', 'Signed up in'), { only: 'detail' }),
    column.time('lastLogTime', t('最后登录', 'Last seen'), { rank: 5 }),
    column.id('lastLogIP', lastLogIP, { rank: 3 }),
    column.text('lastLogIPAddress', t('最后登录地', 'Last seen in'), { only: 'detail' }),
    column.choice('state', stateField.label, userStates, { rank: 9 }),
    column.image('head', t('头像', 'Avatar'), { only: 'detail' }),
  ],
  id: ({ id }) => id,
  player: ({ id }) => id,
  actions: [addNote, excludePlayer, limitPlayer],
  find: (session, typed) => findUser(session, parseId(typed)),
  editors: [
    {
      key: 'e',
      label: editLabel,
      editor: userEditor,
      fields: userFields,
      verbs: [
        verb('set <id>', t('修改昵称、手机号或QQ号', 'Change the nickname, phone or QQ'), '10001 --name 清风徐来'),
      ],
    },
    {
      key: 't',
      label: stateField.label,
      editor: userStateEditor,
      verbs: stateVerbs('10001', {
        mute: ['muted', t('给玩家禁言', 'Mute a player')],
        ban: ['banned', t('给玩家封号', 'Ban a player')],
        restore: [
          'normal',
          t('解除禁言、封号，或结束已到期的自我排除', 'Lift a mute or a ban, or end a self-exclusion that has run out'),
        ],
      }),
    },
  ],
  async fetch({ api }, { by: chosen, search }, page) {
    if (!search) return listUsers(api, undefined, page);
    const by = chosen === 'auto' ? (looksLikeId(search) ? 'id' : 'name') : chosen;
    const value = by === 'name' ? search : by === 'id' ? parseId(search) : normalizeTyped(search);
    return listUsers(api, { by, value }, page);
  },
});
