import { type Group, listGroups } from '../../api/telegram/groups.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { operatorId } from '../../engine/session.ts';
import { loadGroups } from '../../hub/telegram-groups.ts';
import { t } from '../../text/phrase.ts';
import { lotteries } from '../settings/names.ts';
import {
  closeGroup,
  gameField,
  groupStatuses,
  groupUses,
  openGroup,
  purposeField,
  setGroupUse,
  statusLabel,
} from './group-binding.ts';
import { allGroups, groupOptions } from './group-lookup.ts';
import { gameSettingFields } from './group-texts.ts';

const groupKinds = [
  option(1, 'small', t('小群', 'small group')),
  option(2, 'group', t('群组', 'group')),
  option(3, 'channel', t('频道', 'channel')),
];

const loadLabel = t('加载最新群数据', 'Load the latest groups');

export const loadLatestGroups = defineAction<Group>({
  label: t('加载', 'Load'),
  key: 'f',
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
          look: async () => ((await allGroups(session)).length === before ? 'absent' : 'applied'),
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
  filters: { kind: optional(field.choice(kindLabel, groupKinds, { initial: '' })) },
  columns: [
    column.id('TelGpId', t('群ID', 'Group ID'), { rank: 6 }),
    column.text('TelGpName', t('群名称', 'Name'), { rank: 9 }),
    column.choice('TelGpType', kindLabel, groupKinds, { rank: 3 }),
    column.choice('TelGpSetType', purposeField.label, groupUses, { rank: 7 }),
    column.choice('TelGpLotteryid', gameField.label, lotteries, { rank: 7 }),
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
  actions: [openGroup, closeGroup, setGroupUse, loadLatestGroups],
});
