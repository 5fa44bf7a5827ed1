import { type Area, demand, demandOrder, type Handler } from '../server/area.ts';
import { selectPage, shape } from '../server/rows.ts';
import type { World } from '../world/world.ts';

const tables = `
CREATE TABLE robots (id INTEGER PRIMARY KEY, head TEXT DEFAULT '', name TEXT, robotLevel INTEGER, balance INTEGER, state INTEGER);
CREATE TABLE robot_settings (id INTEGER PRIMARY KEY, key TEXT UNIQUE, value TEXT);
`;

const levels = { h: 10_000, m: 2000, s: 200 };
const segments = [
  ['00:00', '08:00'],
  ['08:00', '18:00'],
  ['18:00', '23:59'],
];

const startingSettings = [
  ...Object.entries({ openStatus: 0, sleep_times_min: 2, sleep_times_max: 6, play_timeout: 30 }),
  ...segments.map(([start, end], index) => [
    `frequency_${index + 1}`,
    JSON.stringify({ secend: 60 - 15 * index, min: 1, max: 3 + index, start, end }),
  ]),
  ...Object.entries(levels).flatMap(([level, size]) => [
    [`online_${level}`, 30],
    [`${level}_balance_min`, size],
    [`${level}_balance_max`, size * 5],
    [`${level}_changebalance_up`, size / 10],
    [`${level}_changebalance_down`, size * 10],
    [`${level}_buys`, '大,小,单,双'],
    [`${level}_buys_rev`, '小,大,双,单'],
  ]),
];

const robotCount = 18;

function initialise({ db }: World): true {
  db.execute('DELETE FROM robots');
  for (let index = 0; index < robotCount; index++) {
    const level = index % 3;
    const balance = 100 * db.number('SELECT value FROM robot_settings WHERE key = ?', `${'hms'[level]}_balance_min`);
    const name = `机器人${String(index + 1).padStart(2, '0')}`;
    db.insert('robots', {
      id: 90_001 + index,
      name,
      robotLevel: level + 1,
      balance: Math.round(balance) + index * 10_00,
      state: index % 5 !== 4,
    });
  }
  return true;
}

function isValid(key: string, value: string): boolean {
  if (key === 'openStatus') return /^[01]$/.test(value);
  if (key.includes('_buys')) return true;
  if (!key.startsWith('frequency_'))
    return /^\d+(\.\d\d?)?$/.test(value) && (!key.startsWith('online_') || Number(value) <= 100);
  try {
    const { secend, min, max, start, end } = JSON.parse(value);
    return (
      [secend, min, max].every(Number.isInteger) && min <= max && [start, end].every((time) => /^\d\d:\d\d/.test(time))
    );
  } catch {
    return false;
  }
}

const saveSettings: Handler = ({ world: { db }, body }) => {
  for (const item of body.items()) {
    const [key, value] = [item.string('key'), item.string('value')];
    demand(
      isValid(key, value) && db.execute('UPDATE robot_settings SET value = ? WHERE key = ?', value, key),
      `${key} 的值不正确`,
    );
  }
  const numberAt = (key: string) => db.number('SELECT value FROM robot_settings WHERE key = ?', key);
  for (const pair of ['sleep_times', 'h_balance', 'm_balance', 's_balance'])
    demandOrder(numberAt(`${pair}_min`), numberAt(`${pair}_max`));
  return true;
};

/** Robots are only stored here: none of them ever acts. */
export const robots: Area = {
  setUp: {
    robots(world) {
      world.db.exec(tables);
      for (const [key, value] of startingSettings)
        world.db.insert('robot_settings', { key: String(key), value: String(value) });
      initialise(world);
    },
  },

  routes: {
    'GET /api/agent-set/robot': ({ world }) => world.db.all('SELECT * FROM robot_settings'),
    'GET /api/agent-set/robot-info': ({ world, query }) =>
      world.db.get('SELECT * FROM robot_settings WHERE id = ?', query.long('id')),
    'POST /api/agent-set/updateing-robot-set': saveSettings,
    'POST /api/agent-set/set-robot': saveSettings,

    'POST /api/robot/robot-page-by-admin'({ world, body }) {
      const [field, order] = [body.string('field') || 'id', body.string('order') || 'asc'];
      demand(/^(id|name|robotLevel|balance|state)$/.test(field) && /^(asc|desc)$/.test(order), '排序不正确');
      const conditions = {
        'state = ?': body.int('status') < 0 ? undefined : body.int('status'),
        'robotLevel = ?': body.int('level') || undefined,
        'instr(name, ?) > 0': body.string('name') || undefined,
      };
      const selection = {
        from: 'robots',
        conditions,
        order: `${field} ${order}, id`,
        present: shape({ balance: 'money' }),
      };
      const { data, rows } = selectPage(world, selection, body.int('page'), body.int('pageSize'));
      return { items: data, total: rows };
    },

    'POST /api/robot/set-robot-info-by-admin'({ world, query }) {
      demand(query.string('name').trim(), '名称不能为空');
      demand([0, 1].includes(query.int('state')), '状态不正确');
      return world.db.update('robots', query.long('id'), { name: query.string('name'), state: query.int('state') });
    },

    'POST /api/robot/init-robot-info-by-admin': ({ world }) => initialise(world),
  },
};
