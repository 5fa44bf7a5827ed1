import { expect, test } from 'vitest';
import { routeNamed } from '../../src/screens/routes.ts';
import { keys, openScreen } from '../support/console.jsx';

/** Each route of the web client, with something that its screen shows once it has loaded. */
const webRoutes = {
  'UpDownScore/1': /上分订单.*共 \d+ 条/,
  'UpDownScore/2': /下分订单.*共 \d+ 条/,
  Home: /加拿大[\s\S]*禁投/,
  Bet: /投注查询.*共 \d+ 条/,
  ChatRecord: /聊天记录.*共 \d+ 条/,
  AccountChang: /账变明细.*共 \d+ 条/,
  PlaySetting: '台湾28',
  AccountNumber: '支付宝一号',
  Announcement: '谨防假冒客服',
  DataReport: '上下分差',
  GeneralSetting: '最低投注',
  PromotionManagement: /推广管理.*共 \d+ 条/,
  RobotSetting: '在线',
  UserAccount: 'demo0@example.com',
  UserManage: '10000001000',
  User: '加拿大一群',
  Telegram: 'demo10001',
  Odds: /单注最低[\s\S]*1\.95/,
  Report: /报表.*共 \d+ 条/,
  Lottery: /开奖历史.*共 \d+ 条/,
  BalanceReport: /报表.*共 \d+ 条/,
  Robot: '平台机器人',
  BackWater: /回红管理.*共 \d+ 条/,
  SystemSetting: '密钥',
  ActivitySetting: '每日回红',
  AdminerManage: '超级管理员',
  CustomerServiceManage: /客服.*共 \d+ 条/,
};

test('all 27 routes open from the palette', async () => {
  const { screen } = await openScreen('Audit', /共 0 条/, { columns: 120, rows: 40 });
  expect(Object.keys(webRoutes)).toHaveLength(27);
  for (const [name, mark] of Object.entries(webRoutes)) {
    screen.type(':', name, keys.enter);
    await screen.sees(new RegExp(`▌ *${routeNamed(name).title.zh}`));
    await screen.sees(mark);
  }
}, 90_000);
