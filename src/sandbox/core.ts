import { randomUUID } from 'node:crypto';
import { type Admin, type Area, type Handler, RawReply } from './server/area.ts';
import { wallTime } from './server/rows.ts';
import { issueTokens, revokeAllTokens } from './server/tokens.ts';
import { liveSecond } from './world/activity.ts';
import { settleBets } from './world/bets.ts';
import { closeDays } from './world/rebates.ts';
import { lotteries } from './world/rounds.ts';
import { seedCore } from './world/seed.ts';
import { Refusal } from './world/world.ts';

const coreTables = `
CREATE TABLE admins (id INTEGER PRIMARY KEY, name TEXT NOT NULL, loginName TEXT NOT NULL UNIQUE, loginPwd TEXT NOT NULL);
CREATE TABLE spent_tokens (token TEXT PRIMARY KEY, spentAt INTEGER NOT NULL);
CREATE TABLE plays (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE lottery_switches (id INTEGER PRIMARY KEY, muteState INTEGER DEFAULT 0, banState INTEGER DEFAULT 0);
CREATE TABLE uploads (path TEXT PRIMARY KEY, contentType TEXT NOT NULL, bytes BLOB NOT NULL);

CREATE TABLE players (
  id INTEGER PRIMARY KEY, head TEXT DEFAULT '', name TEXT, phoneNo TEXT, phoneNoAddress TEXT, qqNo TEXT,
  balance INTEGER DEFAULT 0, introduceId INTEGER DEFAULT 0, registerTime INTEGER, registerIP TEXT,
  registerIPAddress TEXT, lastLogTime INTEGER, lastLogIP TEXT, lastLogIPAddress TEXT, state INTEGER DEFAULT 1
);
CREATE TABLE player_accounts (
  userId INTEGER, payType INTEGER, payName TEXT, payNo TEXT, qrCode TEXT DEFAULT '', PRIMARY KEY (userId, payType)
);

CREATE TABLE ledger (
  id INTEGER PRIMARY KEY, userId INTEGER, upType INTEGER, beforeBalance INTEGER, changeBalance INTEGER,
  lastBalance INTEGER, playDetail TEXT, memo TEXT, bizId INTEGER, upTime INTEGER
);
CREATE INDEX ledger_by_time ON ledger (upTime);
CREATE INDEX ledger_by_player ON ledger (userId, upTime);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY, userId INTEGER, inOrOut INTEGER, payType INTEGER, balance INTEGER, lastBalance INTEGER,
  payIP TEXT, payIPAddress TEXT, payName TEXT DEFAULT '', payNo TEXT DEFAULT '', payTime INTEGER, isFirst INTEGER,
  state INTEGER DEFAULT 0, remark TEXT DEFAULT '', verifyAdmin TEXT, verifyTime INTEGER
);
CREATE INDEX orders_by_state ON orders (state, inOrOut, payTime);
CREATE INDEX orders_by_player ON orders (userId, state, inOrOut);

CREATE TABLE rebates (
  id INTEGER PRIMARY KEY, userId INTEGER, playId INTEGER, waterBalance INTEGER, loseBalance INTEGER,
  expectedRebate INTEGER, actualRebate INTEGER DEFAULT 0, rebateDate INTEGER, state INTEGER DEFAULT 0,
  upTime INTEGER, upName TEXT, memo TEXT DEFAULT ''
);
CREATE INDEX rebates_by_state ON rebates (state, rebateDate);
CREATE INDEX rebates_by_player ON rebates (userId);

CREATE TABLE bets (
  id INTEGER PRIMARY KEY, userId INTEGER, lotteryId INTEGER, playId INTEGER, qiShu INTEGER, kind TEXT, playDetail TEXT,
  stake INTEGER, odds INTEGER, award INTEGER DEFAULT 0, results TEXT DEFAULT '', ipAddress TEXT, orderTime INTEGER,
  isJieSuan INTEGER DEFAULT 0, settleTime INTEGER
);
CREATE INDEX bets_open ON bets (isJieSuan) WHERE isJieSuan = 0;
CREATE INDEX bets_by_time ON bets (orderTime);
CREATE INDEX bets_by_round ON bets (lotteryId, qiShu);
CREATE INDEX bets_by_player ON bets (userId, orderTime);
`;

const named = (labels: string[]) => labels.map((label, index) => ({ label, value: index + 1 }));

/** The players and their history, the sign-in, and the name lists. */
export const core: Area = {
  setUp: {
    core(world, options) {
      world.db.exec(coreTables);
      revokeAllTokens(world);
      seedCore(world, options);
    },
  },

  tick(world, lively) {
    settleBets(world, world.now());
    closeDays(world, world.now());
    if (lively) liveSecond(world);
  },

  openRoutes: {
    'POST /api/system/account-login'({ world, body, replyHeaders }) {
      const sql = 'SELECT id, name, loginName FROM admins WHERE loginName = ? AND loginPwd = ?';
      const admin = world.db.get<Admin>(sql, body.string('loginName'), body.string('loginPwd'));
      if (!admin) return { state: 0, remark: '账号或密码错误' };
      const tokens = issueTokens(world, admin);
      Object.assign(replyHeaders, tokens);
      return {
        state: 1,
        remark: '',
        tokenID: tokens['access-token'],
        userID: admin.id,
        userName: admin.name,
        userRole: admin.id === 1 ? 'admin' : 'operator',
        userIsSubAccount: admin.id !== 1,
        userTelStatus: Number(world.recall('userTelStatus') ?? 0),
        userTelAppid: world.recall('userTelAppid') ?? '',
        userTelPhone: world.recall('userTelPhone') ?? '',
      };
    },
  },

  routes: {
    'GET /api/play/lottery-name-list': () => lotteries.map(({ id, name }) => ({ label: name, value: id })),
    'GET /api/play/play-name-list': ({ world }) => world.db.all('SELECT name AS label, id AS value FROM plays'),
    'GET /api/play/game-name-list': () => named(['彩票', '真人', '体育', '电竞']),
    'GET /api/pay/pay-name-list': () => named(['支付宝', '微信', 'QQ', '银行卡', 'USDT', '云闪付']),
    'GET Lottery/GetLotterys': ({ world }) =>
      lotteries.map(({ id, name }) => ({ loId: id + world.quirks.legacyGameIdsFrom, loName: name })),
  },

  hubs: { manage: { heartbeat: { parameters: {}, answer: () => null } } },
};

const maxBytes = 20_480 * 1024;
const signatures = { png: '\x89PNG', gif: 'GIF8', jpeg: '\xff\xd8\xff' };

const upload: Handler = ({ world, files }) => {
  const file = files.find(({ field }) => field === 'files');
  if (!file) throw new Refusal('未选择文件');
  if (file.bytes.length > maxBytes) throw new Refusal('文件过大');
  const type = Object.entries(signatures).find(([, start]) =>
    file.bytes.toString('latin1', 0, 4).startsWith(start),
  )?.[0];
  if (!type) throw new Refusal('文件格式不正确');
  const path = `/uploads/${randomUUID()}.${type}`;
  world.db.insert('uploads', { path, contentType: `image/${type}`, bytes: file.bytes });
  return path;
};

export const uploads: Area = {
  routes: { 'POST /api/system/up-load-file': upload, 'POST system/up-load-file': upload },
  openRoutes: {
    'GET /uploads/{name}'({ world, path }) {
      const sql = 'SELECT * FROM uploads WHERE path = ?';
      const file = world.db.get<{ contentType: string; bytes: Uint8Array }>(sql, `/uploads/${path.string('name')}`);
      return file ? new RawReply(200, file.bytes, { 'content-type': file.contentType }) : new RawReply(404);
    },
  },
};

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);

/** The real server's replies to these are not documented: the shapes here are the sandbox's own. */
export const serverInfo: Area = {
  routes: {
    'GET /api/system/description': () => 'lotdesk sandbox',
    'GET /api/system/id': ({ admin }) => admin.id,
    'GET /api/system/info': ({ world }) => ({ name: 'sandbox', time: wallTime(world.now()) }),
    'GET /api/system/server-base': () => ({ runtime: `Node ${process.version}`, platform: process.platform }),
    'GET /api/system/server-disk': ({ world: { db } }) => ({
      dataMegabytes: megabytes(db.number('PRAGMA page_count') * db.number('PRAGMA page_size')),
    }),
    'GET /api/system/server-used': () => ({
      memoryMegabytes: megabytes(process.memoryUsage.rss()),
      uptimeSeconds: Math.round(process.uptime()),
    }),
    'GET /api/system/some-thing': () => 'sandbox',
    'GET /api/system/sys-status-info': ({ world }) => ({ players: world.db.number('SELECT count(*) FROM players') }),
  },
};
