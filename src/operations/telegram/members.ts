// The people in the messaging app's groups, members or not.

import {
  clearMembers,
  type Member,
  type MemberQuery,
  makeMember,
  saveMemberState,
} from '../../api/telegram/members.ts';
import { RefusedError, theRow } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { choiceCell, columnsOf } from '../../engine/declare/columns.ts';
import { field, namedOrNone, optional, present } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { defineSwitch } from '../../engine/edit/switch.ts';
import { operatorId, type Session } from '../../engine/session.ts';
import { inDoubt, skipped } from '../../engine/write/plan.ts';
import { loadMembers } from '../../hub/telegram.ts';
import { t } from '../../text/phrase.ts';
import { banChange } from '../players/protection/guards.ts';
import {
  aboutGroup,
  describeMember,
  findGroup,
  findMember,
  groupLabel,
  groupOptions,
  notAMember,
  parseGroupId,
  readMembers,
  unlessMember,
} from './lookup.ts';
import { balanceLabel, setMemberBalance } from './member-balance.ts';

const countMembers = async (session: Session, query: MemberQuery = {}) =>
  (await readMembers(session, query, { index: 1, size: 1 })).total;

const memberSwitch = defineSwitch<Member>({
  action: 'members.state',
  label: t('启用', 'Enabled'),
  key: 't',
  verbs: stateVerbs('7001', {
    enable: ['on', t('启用会员', 'Enable a member')],
    disable: ['off', t('禁用会员', 'Disable a member')],
  }),
  describe: describeMember,
  async find(session, id) {
    const member = await findMember(session, id);
    if (!member.MId) throw new RefusedError(notAMember);
    return member;
  },
  isOn: ({ MState }) => MState === 1,
  save: (session, fresh, on) => saveMemberState(session.api, operatorId(session), fresh, on),
  turningOn: ({ MCode }) => banChange({ players: [MCode], to: 'other' }),
});

const enrolLabel = t('成为会员', 'Make member');
const alreadyMember = ({ MId }: Member) => (MId ? skipped(t('已经是会员', 'Already a member')) : undefined);

const enrolMember = defineAction<Member>({
  label: enrolLabel,
  key: 'n',
  verb: verb('enrol <id>', t('设为会员', 'Make someone a member'), '7013'),
  on: 'row',
  unavailable: (member) => alreadyMember(member)?.message,
  plan: (session, rows) => ({
    action: 'members.enrol',
    title: enrolLabel,
    alwaysReadBack: true,
    changes: [theRow(rows)].map((member) => ({
      id: member.TelId,
      label: describeMember(member).title,
      decided: alreadyMember(member),
      recheck: async () => alreadyMember(await findMember(session, member.TelId)),
      send: () => makeMember(session.api, operatorId(session), member),
      readBack: async () => ((await findMember(session, member.TelId)).MId ? 'applied' : 'absent'),
    })),
  }),
});

const groupField = namedOrNone(groupLabel, groupOptions, parseGroupId, { hint: t('请选择', 'choose one') });

const fetchLabel = t('获取群成员', 'Fetch members');

const fetchMembers = defineAction<Member, { group: Id }>({
  label: fetchLabel,
  key: 'f',
  verb: verb('fetch', t('从 Telegram 获取一个群的成员', "Fetch a group's members from Telegram"), '--group -1001001'),
  fromFilter: ['group'],
  on: 'nothing',
  form: {
    title: fetchLabel,
    fields: {
      group: {
        ...groupField,
        parse: (text, now) => present(groupField.parse(text, now), t('未选择群', 'No group is chosen')),
      },
    },
  },
  async plan(session, _rows, { group }) {
    const [found, before] = await Promise.all([findGroup(session, group), countMembers(session, { group })]);
    return {
      action: 'members.fetch',
      title: fetchLabel,
      changes: [
        {
          id: group,
          label: aboutGroup(found).title,
          send: () => loadMembers(session.manageHub, operatorId(session), group),
          readBack: async () => ((await countMembers(session, { group })) === before ? 'absent' : 'applied'),
        },
      ],
    };
  },
});

const clearLabel = t('清空会员', 'Clear members');

const clearAllMembers = defineAction<Member>({
  label: clearLabel,
  key: 'd',
  verb: { ...verb('clear', t('清空会员', 'Clear the members'), '--confirm default --yes'), confirms: true },
  on: 'nothing',
  async plan(session) {
    const before = await countMembers(session);
    return {
      action: 'members.clear',
      title: clearLabel,
      needsProfileName: true,
      changes: [
        {
          label: t(
            `清空会员（列表共 ${before} 人），不能撤销`,
            `Clear the members (${before} listed); it cannot be undone`,
          ),
          send: () => clearMembers(session.api, operatorId(session)),
          async readBack() {
            const left = await countMembers(session);
            if (left === 0) return 'applied';
            return left === before ? 'absent' : inDoubt(t(`列表还有 ${left} 人`, `${left} are still listed`));
          },
        },
      ],
    };
  },
});

const memberStates = [
  option(1, 'enabled', t('启用', 'enabled'), 'good'),
  option(0, 'disabled', t('禁用', 'disabled'), 'bad'),
];

const column = columnsOf<Member>();
const stateLabel = t('状态', 'State');

export const memberList = defineList({
  title: t('群成员', 'Members'),
  verb: verb(
    'list',
    t(
      '列出群成员；其他命令的 id 是这里的 Telegram ID',
      'List the people in the groups; the other verbs take the Telegram ID',
    ),
    '--group -1001001 --state enabled',
  ),
  filters: {
    group: namedOrNone(groupLabel, groupOptions, parseGroupId, {}),
    state: optional(field.choice(stateLabel, memberStates, { initial: '' })),
    search: field.text(t('账号或名称', 'Account or name')),
  },
  columns: [
    column.id('TelId', 'Telegram ID', { rank: 7 }),
    column.text('TelName', t('名称', 'Name'), { rank: 9 }),
    column.text('TelCode', t('账号', 'Account'), { rank: 6 }),
    column.id('MId', t('会员ID', 'Member ID'), { rank: 4 }),
    column.id('MCode', t('会员编号', 'Member code'), { rank: 2 }),
    column.money('MBalance', balanceLabel, { rank: 9 }),
    column.choice('MState', stateLabel, memberStates, {
      rank: 9,
      cell: ({ MId, MState }, { optionsOf }) =>
        MId ? choiceCell(MState ?? '—', memberStates, optionsOf) : { text: t('非会员', 'no member'), tone: 'muted' },
    }),
    column.text('MType', t('会员类型', 'Member type'), { only: 'detail' }),
    column.text('TelGpIds', t('所在群', 'Groups'), { only: 'detail' }),
  ],
  id: ({ TelId }) => TelId,
  fetch: readMembers,
  whose: ({ MCode }) => MCode,
  actions: [
    { ...memberSwitch.flip, label: t('启用/禁用', 'On/off'), unavailable: unlessMember },
    enrolMember,
    setMemberBalance,
    fetchMembers,
    clearAllMembers,
  ],
  editors: [memberSwitch.verbs],
  find: (session, typed) => findMember(session, parseId(typed)),
});
