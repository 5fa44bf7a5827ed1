import type { Admin, Area } from './server/area.ts';
import { issueTokens, revokeAllTokens } from './server/tokens.ts';
import { liveSecond } from './world/activity.ts';
import { settleBets } from './world/bets.ts';
import { closeDays } from './world/rebates.ts';
import { lotteries } from './world/rounds.ts';
import { coreTables } from './world/schema.ts';
import { seedCore } from './world/seed.ts';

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

  hubs: { manage: { heartbeat: { parameters: {}, run: () => null } } },
};
