import { type Area, demand, demandOrder } from '../server/area.ts';
import { shape, where } from '../server/rows.ts';

const tables = `
CREATE TABLE pay_types (id INTEGER PRIMARY KEY, name TEXT, state INTEGER, upAdmin TEXT, upTime INTEGER, upMemo TEXT DEFAULT '');
CREATE TABLE pay_accounts (
  id INTEGER PRIMARY KEY AUTOINCREMENT, payType INTEGER, title TEXT, payName TEXT, payNo TEXT, minBalance INTEGER,
  maxBalance INTEGER, qrName TEXT DEFAULT '', qrCode TEXT DEFAULT '', remark TEXT, state INTEGER DEFAULT 1
);
`;

const accounts = [
  { payType: 1, title: '支付宝一号', payName: '沙盒商户', payNo: 'pay1@example.com', remark: '转账请备注玩家ID' },
  {
    payType: 1,
    title: '支付宝备用',
    payName: '沙盒商户',
    payNo: 'pay2@example.com',
    remark: '一号满额时使用',
    state: 0,
  },
  { payType: 2, title: '微信收款', payName: '沙盒商户', payNo: 'sandbox_wx01', remark: '扫码后提交金额' },
  { payType: 4, title: '银行卡', payName: '沙盒商户', payNo: '0000123456789012345', remark: '大额请用此卡' },
  { payType: 5, title: 'USDT', payName: 'TRC20', payNo: 'TSandboxAddress000000000000000000', remark: '按当日汇率折算' },
];

const presentType = shape({ state: 'bool', upTime: 'time' });
const presentAccount = shape({ state: 'bool', minBalance: 'money', maxBalance: 'money' });

/** Where players pay in. */
export const payAccounts: Area = {
  setUp: {
    payAccounts(world) {
      const { db } = world;
      db.exec(tables);
      for (const name of ['支付宝', '微信', 'QQ', '银行卡', 'USDT', '云闪付']) {
        db.insert('pay_types', { name, state: name !== 'QQ', upAdmin: 'admin', upTime: world.now() });
      }
      for (const account of accounts)
        db.insert('pay_accounts', { ...account, state: account.state ?? 1, minBalance: 100_00, maxBalance: 20_000_00 });
    },
  },

  routes: {
    'GET /api/pay/pay-type': ({ world }) => world.db.all('SELECT * FROM pay_types').map(presentType),

    'GET /api/pay/pay-in-info'({ world, query }) {
      const { sql, values } = where({
        'payType = ?': query.int('paytype') || undefined,
        'id = ?': query.long('id') || undefined,
      });
      return world.db.all(`SELECT * FROM pay_accounts ${sql}`, ...values).map(presentAccount);
    },

    'POST /api/pay/pay-type-in-state': ({ world, body, admin }) =>
      world.db.update('pay_types', body.long('id'), {
        state: body.bool('state'),
        upAdmin: admin.loginName,
        upTime: world.now(),
      }),

    'POST /api/pay/pay-no-info-update'({ world: { db }, body }) {
      const texts = Object.fromEntries(
        ['title', 'payName', 'payNo', 'remark'].map((name) => [name, body.string(name)]),
      );
      const limits = { minBalance: body.cents('minBalance'), maxBalance: body.cents('maxBalance') };
      demand(Object.values(texts).every((text) => text.trim()) && limits.minBalance >= 0, '请填写完整');
      demand(db.get('SELECT 1 FROM pay_types WHERE id = ?', body.int('payType')), '支付类型不存在');
      demandOrder(limits.minBalance, limits.maxBalance);
      const row = {
        ...texts,
        ...limits,
        payType: body.int('payType'),
        qrName: body.string('qrName'),
        qrCode: body.string('qrCode'),
      };
      const id = body.long('id');
      return id
        ? db.update('pay_accounts', id, row)
        : Boolean(db.insert('pay_accounts', { ...row, state: body.bool('state') }));
    },

    'POST /api/pay/pay-no-info-update-state': ({ world, body }) =>
      world.db.update('pay_accounts', body.long('id'), { state: body.bool('state') }),

    'POST /api/pay/pay-no-info-delete': ({ world, query }) =>
      world.db.execute('DELETE FROM pay_accounts WHERE id = ?', query.long('payid')) > 0,
  },
};
