import { initialiseRobots, listRobots, type Robot, saveRobot } from '../../api/settings/robots.ts';
import type { Id } from '../../domain/ids.ts';
import { stringifyJson } from '../../domain/json.ts';
import { allRows, type PageRequest } from '../../domain/paging.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { defineEditor } from '../../engine/edit/editor.ts';
import { input } from '../../engine/edit/inputs.ts';
import { planEdit } from '../../engine/edit/save.ts';
import { existing } from '../../engine/existing.ts';
import { changedMessages, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';

export const houseRun = t('平台机器人', 'house-run');

export const robotLevels = [
  option(1, 'high', t('高级', 'high')),
  option(2, 'medium', t('中级', 'medium')),
  option(3, 'low', t('低级', 'low')),
];

const allRobots = ({ api }: Session) =>
  allRows((page) => listRobots(api, { status: -1, level: 0, name: '', field: 'id', order: 'asc' }, page));

export const robotFields = {
  name: field.text(t('昵称', 'Nickname'), { required: nameRequired, maxLength: 50 }),
  state: input.switch(t('状态', 'State')),
};

export function robotEditor(id: Id) {
  const title = t(`平台机器人 ${id}`, `House-run robot ${id}`);
  return defineEditor({
    action: 'robots.set',
    title,
    id,
    read: async (session) =>
      existing(
        (await allRobots(session)).find((robot) => robot.id === id),
        title,
      ),
    fields: robotFields,
    save: ({ api }, fresh, changes) => saveRobot(api, { ...fresh, ...changes }),
    messages: changedMessages,
  });
}

type MarkedRobot = Robot & { houseRun: true };

const switchRobot = defineAction<MarkedRobot>({
  label: t('开/关', 'On/off'),
  key: 't',
  on: 'row',
  plan(session, [row]) {
    const { id, state } = existing(row, houseRun);
    return planEdit(session, robotEditor(id), { state: state ? 'off' : 'on' });
  },
});

export const initialiseAllRobots = defineAction<MarkedRobot>({
  label: t('初始化', 'Initialise'),
  key: 'I',
  on: 'nothing',
  async plan(session) {
    const before = await allRobots(session);
    return {
      action: 'robots.init',
      title: t('初始化机器人', 'Initialise the robots'),
      needsProfileName: true,
      changes: [
        {
          label: t(
            `初始化全部 ${before.length} 个平台机器人，不能撤销`,
            `Initialise all ${before.length} house-run robots; it cannot be undone`,
          ),
          send: () => initialiseRobots(session.api),
          // Balances move by themselves, so a difference proves nothing.
          look: async () =>
            stringifyJson(await allRobots(session)) === stringifyJson(before)
              ? 'absent'
              : {
                  outcome: 'unknown',
                  message: t(
                    '结果不明：机器人列表有变化，请核实',
                    'Outcome unknown: the robots have changed; check them',
                  ),
                },
        },
      ],
    };
  },
});

const column = columnsOf<MarkedRobot>();
const all = t('全部', 'all');
const sortable = {
  id: t('机器人ID', 'Robot ID'),
  name: robotFields.name.label,
  robotLevel: t('等级', 'Level'),
  balance: t('余额', 'Balance'),
  state: robotFields.state.label,
};

export const robotList = defineList({
  title: t('机器人管理', 'Robots'),
  filters: {
    status: field.choice(
      sortable.state,
      [option(-1, 'all', all), option(1, 'on', t('开', 'on')), option(0, 'off', t('关', 'off'))],
      { flag: 'state' },
    ),
    level: field.choice(sortable.robotLevel, [option(0, 'all', all), ...robotLevels]),
    name: field.text(sortable.name),
    field: field.choice(
      t('排序', 'Sort'),
      Object.entries(sortable).map(([key, label]) => option(key, key, label)),
      { flag: 'sort' },
    ),
    order: field.choice(t('顺序', 'Order'), [
      option('asc', 'asc', t('升序', 'ascending')),
      option('desc', 'desc', t('降序', 'descending')),
    ]),
  },
  columns: [
    column.id('id', sortable.id, { rank: 9 }),
    column.choice('houseRun', t('身份', 'Kind'), [option(true, 'house-run', houseRun, 'warn')], { rank: 9 }),
    column.text('name', sortable.name, { rank: 8 }),
    column.choice('robotLevel', sortable.robotLevel, robotLevels),
    column.money('balance', sortable.balance),
    column.choice('state', sortable.state, onOff, { rank: 8 }),
    column.text('head', t('头像', 'Avatar'), { only: 'detail' }),
  ],
  id: ({ id }) => id,
  async fetch({ api }, filter, page: PageRequest) {
    const { rows, total } = await listRobots(api, filter, page);
    return { rows: rows.map((robot): MarkedRobot => ({ ...robot, houseRun: true })), total };
  },
  actions: [switchRobot, initialiseAllRobots],
});
