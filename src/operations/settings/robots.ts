import { initialiseRobots, listRobots, type Robot, saveRobot } from '../../api/settings/robots.ts';
import { existing } from '../../domain/errors.ts';

import { stringifyJson } from '../../domain/json.ts';
import { allRows } from '../../domain/paging.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { defineEditor } from '../../engine/edit/editor.ts';
import { flipAction } from '../../engine/edit/switch.ts';
import { changedMessages, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';
import { robotLevels, robotSettingFields, robotSettingsEditor } from './robot-settings.ts';

const houseRun = t('平台机器人', 'house-run');

const allRobots = ({ api }: Session) =>
  allRows((page) => listRobots(api, { status: -1, level: 0, name: '', field: 'id', order: 'asc' }, page));

const robotFields = {
  name: field.text(t('昵称', 'Nickname'), { required: nameRequired, maxLength: 50 }),
  state: field.switch(t('状态', 'State')),
};

function robotEditor({ id }: Robot) {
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

const initialiseAllRobots = defineAction<MarkedRobot>({
  label: t('初始化', 'Initialise'),
  key: 'i',
  verb: { ...verb('init', t('初始化全部机器人', 'Initialise every robot'), '--confirm default --yes'), confirms: true },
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
          readBack: async () =>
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
  verb: verb('list', t('列出平台机器人', 'List the house-run robots'), '--level high --sort balance --order desc'),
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
    column.image('head', t('头像', 'Avatar'), { only: 'detail' }),
  ],
  id: ({ id }) => id,
  async fetch({ api }, filter, page) {
    const found = await listRobots(api, filter, page);
    return {
      ...found,
      totals: undefined,
      rows: found.rows.map((robot): MarkedRobot => ({ ...robot, houseRun: true })),
    };
  },
  actions: [
    flipAction<MarkedRobot>({ label: t('开/关', 'On/off'), key: 't' }, robotEditor, ({ state }) => state),
    initialiseAllRobots,
  ],
  editors: [
    {
      key: 'e',
      label: t('改名', 'Rename'),
      editor: robotEditor,
      fields: { name: robotFields.name },
      verbs: [
        verb('rename <id>', t('修改昵称', 'Rename a robot'), '90001 --name 机器人甲'),
        ...stateVerbs('90001', {
          enable: ['on', t('开启机器人', 'Turn a robot on')],
          disable: ['off', t('关闭机器人', 'Turn a robot off')],
        }),
      ],
    },
    {
      editor: robotSettingsEditor,
      fields: robotSettingFields,
      verbs: [
        { ...verb('settings', t('显示机器人配置', 'Show the robot settings')), shows: true },
        verb(
          'configure',
          t('修改机器人配置', 'Change the robot settings'),
          '--open-status off',
          '--frequency-1-end 07:30',
        ),
      ],
    },
  ],
});
