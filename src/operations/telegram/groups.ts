import { type Group, listGroups } from '../../api/telegram/groups.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { operatorId } from '../../engine/session.ts';
import { loadGroups } from '../../hub/telegram.ts';
import { t } from '../../text/phrase.ts';
import { groupGames } from '../settings/names.ts';
import {
  closeGroup,
  gameField,
  groupGameEditor,
  groupStatuses,
  groupUses,
  openGroup,
  purposeField,
  setGroupUse,
  statusLabel,
  whyNotRebind,
} from './group-binding.ts';
import {
  autoMessageEditor,
  autoMessageFields,
  autoMessageLabel,
  gameSettingFields,
  gameSettingsEditor,
  joinMessageEditor,
  joinMessageFields,
  placeholderNote,
} from './group-texts.ts';
import { allGroups, findGroup, groupOptions, parseGroupId } from './lookup.ts';

const groupKinds = [
  option(1, 'small', t('小群', 'small group')),
  option(2, 'group', t('群组', 'group')),
  option(3, 'channel', t('频道', 'channel')),
];

const loadLabel = t('加载最新群数据', 'Load the latest groups');

const loadLatestGroups = defineAction<Group>({
  label: t('加载', 'Load'),
  key: 'f',
  verb: verb('load', t('加载最新群数据', 'Load the latest groups from Telegram')),
  on: 'nothing',
  async plan(session) {
    const before = (await allGroups(session)).length;
    return {
      action: 'groups.load',
      title: loadLabel,
      changes: [
        {
          label: t('让服务器从 Telegram 读取群列表', 'Have the server read its groups from Telegram'),
          send: () => loadGroups(session.manageHub, operatorId(session)),
          readBack: async () => ((await allGroups(session)).length === before ? 'absent' : 'applied'),
        },
      ],
    };
  },
});

const column = columnsOf<Group>();
const kindLabel = t('群类别', 'Kind');
const settings = gameSettingFields;
const detail = { only: 'detail' } as const;

export const groupList = defineList({
  title: t('群管理', 'Groups'),
  verb: verb('list', t('列出所有的群', 'List the groups'), '--kind channel'),
  filters: { kind: optional(field.choice(kindLabel, groupKinds, { initial: '' })) },
  columns: [
    column.id('TelGpId', t('群ID', 'Group ID'), { rank: 6 }),
    column.text('TelGpName', t('群名称', 'Name'), { rank: 9 }),
    column.choice('TelGpType', kindLabel, groupKinds, { rank: 3 }),
    column.choice('TelGpSetType', purposeField.label, groupUses, { rank: 7 }),
    column.choice('TelGpLotteryid', gameField.label, groupGames, { rank: 7 }),
    column.choice('TelGpStatus', statusLabel, groupStatuses, { rank: 9 }),
    column.choice('TelGpUpDownGpId', settings.TelGpUpDownGpId.label, groupOptions, { rank: 2 }),
    column.text('TelGpUrl', t('群链接', 'Link'), detail),
    column.id('TelGpUserid', t('所属管理员', 'Owner'), detail),
    column.number('TelGpTalkType', settings.TelGpTalkType.label, detail),
    column.choice('TelGpCheckMes', settings.TelGpCheckMes.label, onOff, detail),
    ...(['TelGpSRemark', 'TelGpE60Remark', 'TelGpE30Remark', 'TelGpCkOrder'] as const).map((name) =>
      column.text(name, settings[name].label, detail),
    ),
  ],
  id: ({ TelGpId }) => TelGpId,
  fetch: (session, filter, page) => listGroups(session.api, operatorId(session), filter, page),
  find: (session, typed) => findGroup(session, parseGroupId(typed)),
  editors: [
    {
      key: 'b',
      label: t('绑定', 'Bind'),
      editor: groupGameEditor,
      unavailable: whyNotRebind,
      fields: { TelGpLotteryid: gameField },
      verbs: [verb('bind <id>', t('绑定游戏；0 为解绑', 'Bind a game; 0 unbinds'), '-1001002 --lottery 3')],
    },
    {
      key: 'e',
      label: t('设置', 'Edit'),
      editor: gameSettingsEditor,
      fields: settings,
      verbs: [
        { ...verb('show <id>', t('显示群的游戏设置', "Show a group's game settings"), '-1001001'), shows: true },
        {
          ...verb(
            'set <id>',
            t('修改游戏设置', 'Change the game settings'),
            '-1001001 --start-text-file start.txt --check-message on',
          ),
          note: placeholderNote,
        },
      ],
    },
    {
      key: 's',
      label: autoMessageLabel,
      editor: autoMessageEditor,
      fields: autoMessageFields,
      verbs: [
        {
          ...verb('auto-message <id>', t('显示群的定时消息', "Show a group's automatic message"), '-1001001'),
          shows: true,
        },
        verb(
          'set-auto-message <id>',
          t('修改定时消息', 'Change the automatic message'),
          "-1001001 --content '第一条||第二条' --interval 60 --state on",
        ),
      ],
    },
    {
      key: 'w',
      editor: joinMessageEditor,
      fields: joinMessageFields,
      verbs: [
        {
          ...verb('join-message', t('显示有人进群时发送的消息', 'Show the message sent when someone joins')),
          shows: true,
        },
        verb('set-join-message', t('修改入群消息', 'Change the join message'), '--text 欢迎'),
      ],
    },
  ],
  actions: [openGroup, closeGroup, setGroupUse, loadLatestGroups],
});
