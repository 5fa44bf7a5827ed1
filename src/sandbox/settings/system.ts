import { type Area, demand, demandOrder } from '../server/area.ts';
import { checkOperator } from '../server/legacy.ts';
import { shape } from '../server/rows.ts';
import type { World } from '../world/world.ts';

const table =
  'CREATE TABLE system_settings (id INTEGER PRIMARY KEY, key TEXT UNIQUE, type TEXT, value TEXT, status INTEGER)';

/** By type and key: a switch's status, or a value with its status on. */
const seeds: Record<string, Record<string, boolean | string>> = {
  general: {
    weihuStatus: false,
    weihuMessage: '系统维护中，请稍后再来。',
    closePayment: false,
    closeCashout: false,
    closeLogin: false,
    closeRegister: false,
    closeBuyMessage: false,
    buy_min: '10',
    talk_limit: '100',
    showAccountByHadCashoutAccount: false,
    cashout_user_level: '0',
    cashout_times: '5',
    cashout_when_zuhe: '20',
    cashout_when_paynum: '3',
    cantChangeCashoutAccount: true,
  },
  cashout_return: { return_all_when_cashout_gt: '100', return_all_when_cashout: false, return_when_any_cashout: false },
  cashout_type_status: {
    aliPay: '100,20000',
    wePay: '100,5000',
    qqPay: '100,2000',
    unionPay: '100,50000',
    dingPay: '500,100000',
  },
  api: {
    message_api_status: true,
    game_beijing_api_status: true,
    game_beijing_api_other: '',
    game_kanada_api_status: true,
    game_kanada_api_other: '',
    sms_status: false,
    app_secret: 'sandbox-app-secret',
  },
  pay_api_key: { aliPay_api_key: 'sandbox-ali-key', wePay_api_key: 'sandbox-we-key', dingPay_api_key: '' },
};

const amount = /^\d+(\.\d\d?)?$/;
const forms: Record<string, RegExp> = {
  buy_min: amount,
  talk_limit: amount,
  return_all_when_cashout_gt: amount,
  cashout_user_level: /^[01]$/,
  cashout_times: /^\d+$/,
  cashout_when_zuhe: /^(100|\d\d?(\.\d\d?)?)$/,
  cashout_when_paynum: /^\d+$/,
};

const present = shape({ status: 'bool' });
const presentState = shape({ state: 'bool' });
const joinMessage = (world: World) => world.recall('joinGroupSendMessage') ?? '欢迎进群，发送“玩法”查看规则。';

export const system: Area = {
  setUp: {
    systemSettings({ db }) {
      db.exec(table);
      for (const [type, items] of Object.entries(seeds)) {
        for (const [key, seed] of Object.entries(items)) {
          db.insert('system_settings', {
            key,
            type,
            value: typeof seed === 'string' ? seed : '',
            status: seed !== false,
          });
        }
      }
    },
  },

  routes: {
    'GET /api/agent-set/system': ({ world }) => world.db.all('SELECT * FROM system_settings').map(present),
    'GET /api/agent-set/system-info': ({ world, query }) =>
      world.db.all('SELECT * FROM system_settings WHERE id = ?', query.long('id')).map(present)[0],
    'GET /api/agent-set/qq-servicer': ({ world }) => world.db.all('SELECT * FROM customer_service').map(presentState),
    'GET /api/agent-set/qa-list': ({ world }) => world.db.all('SELECT * FROM questions').map(presentState),

    'POST /api/agent-set/updateing-system-set'({ world: { db }, body }) {
      for (const item of body.items()) {
        const [id, value] = [item.long('id'), item.string('value')];
        const stored = db.get<{ key: string; type: string }>('SELECT key, type FROM system_settings WHERE id = ?', id);
        demand(stored, '设置项不存在');
        demand(forms[stored.key]?.test(value) ?? true, `${stored.key} 的值不正确`);
        if (stored.type === 'cashout_type_status') {
          const limits = value.split(',');
          demand(limits.length === 2 && limits.every((limit) => amount.test(limit)), '限额格式应为 min,max');
          demandOrder(Number(limits[0]), Number(limits[1]));
        }
        db.update('system_settings', id, { value, status: item.bool('status') });
      }
      demand(
        db.number("SELECT sum(status) FROM system_settings WHERE type = 'cashout_return'") === 1,
        '回分规则只能选一种',
      );
      return true;
    },

    'GET SystemSettings/GetSystemSettings'({ world, query, admin }) {
      checkOperator(query, admin);
      return { joinGroupSendMessage: joinMessage(world) };
    },

    'POST SystemSettings/SetJoinGroupSendMessage'({ world, body, admin }) {
      checkOperator(body, admin);
      world.remember('joinGroupSendMessage', body.string('JoinGroupSendMessage'));
    },
  },
};
