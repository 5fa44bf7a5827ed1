import { type Area, demand, type Handler } from '../server/area.ts';
import type { Values } from '../server/binding.ts';
import { pageReply, shape } from '../server/rows.ts';
import { day } from '../world/world.ts';

const tables = `
CREATE TABLE announcements (
  id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT, content TEXT, create_time INTEGER, is_top INTEGER DEFAULT 0,
  url TEXT DEFAULT ''
);
CREATE TABLE activities (
  id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT, content TEXT DEFAULT '', type INTEGER, url TEXT DEFAULT '',
  gameType INTEGER DEFAULT 0, isBanner INTEGER DEFAULT 0, upTime INTEGER, is_top INTEGER DEFAULT 0
);
`;

const seeds = {
  announcements: [
    { title: '谨防假冒客服', content: '<p>客服<b>不会</b>私聊索要密码或验证码。</p>', is_top: 1 },
    { title: '收款账号已更换', content: '<p>上分前请在页面上核对最新的收款账号。</p>' },
    { title: '周三凌晨例行维护', content: '<p>03:00 至 03:30 暂停上下分。</p><p>已提交的订单不受影响。</p>' },
  ],
  activities: [
    { title: '每日回红', type: 1, content: '<p>前一日的回红在次日中午前发放。</p>', gameType: 1, isBanner: 1 },
    { title: '新春快乐', type: 2 },
  ],
};

const jumps = 1;
const gameTypeCount = 4;

function announcementIn(body: Values) {
  const row = { title: body.string('key'), content: body.string('value') };
  demand(row.title.trim(), '标题不能为空');
  demand(row.content.trim(), '内容不能为空');
  return row;
}

const listing =
  (from: string, columns: Parameters<typeof shape>[0]): Handler =>
  (request) =>
    pageReply(request, { from, order: 'is_top DESC, id DESC', present: shape({ is_top: 'bool', ...columns }) });

const deleting =
  (table: string): Handler =>
  ({ world, query }) =>
    world.db.execute(`DELETE FROM ${table} WHERE id = ?`, query.long('id')) > 0;

/** Announcements and activities. */
export const news: Area = {
  setUp: {
    news(world) {
      world.db.exec(tables);
      const timeOf = (index: number) => world.now() - (3 - index) * day;
      for (const [index, row] of seeds.announcements.entries())
        world.db.insert('announcements', { is_top: 0, ...row, create_time: timeOf(index) });
      for (const [index, { title, type, content = '', gameType = 0, isBanner = 0 }] of seeds.activities.entries())
        world.db.insert('activities', { title, type, content, gameType, isBanner, upTime: timeOf(index) });
    },
    activityJumpSwitch({ db }) {
      db.exec(`ALTER TABLE activities ADD contentFlag INTEGER; UPDATE activities SET contentFlag = (type = ${jumps})`);
    },
  },

  routes: {
    'GET /api/agent-notice/list/{pageindex}/{pagesize}': listing('announcements', { create_time: 'time' }),
    'POST /api/agent-notice': ({ world, body }) =>
      Boolean(world.db.insert('announcements', { ...announcementIn(body), create_time: world.now() })),
    'POST /api/agent-notice/updateing': ({ world, body }) =>
      world.db.update('announcements', body.long('id'), announcementIn(body)),
    'POST /api/agent-notice/top1': ({ world, body }) =>
      world.db.update('announcements', body.long('id'), { is_top: body.bool('status') }),
    'POST /api/agent-notice/deleteing': deleting('announcements'),

    'GET /api/agent-activity/list/{pageindex}/{pagesize}': listing('activities', {
      isBanner: 'bool',
      contentFlag: 'bool',
      upTime: 'time',
    }),
    'POST /api/agent-activity/updateing'({ world, body }) {
      const row = {
        title: body.string('title'),
        content: body.string('content'),
        type: body.int('type'),
        contentFlag: body.bool('contentFlag'),
        url: body.string('url'),
        gameType: body.int('gameType'),
        isBanner: body.bool('isBanner'),
        is_top: body.bool('is_top'),
        upTime: world.now(),
      };
      demand(row.title.trim(), '名称不能为空');
      demand(row.type === 1 || row.type === 2, '类型不正确');
      demand(!row.contentFlag || row.content.trim(), '内容不能为空');
      demand(row.gameType >= 0 && row.gameType <= gameTypeCount, '游戏类型不存在');
      const id = body.long('id');
      return id > 0 ? world.db.update('activities', id, row) : Boolean(world.db.insert('activities', row));
    },
    'POST /api/agent-activity/is-banner': ({ world, query }) =>
      world.db.update('activities', query.long('id'), { isBanner: query.bool('isbanner') }),
    'POST /api/agent-activity/deleteing': deleting('activities'),
  },
};
