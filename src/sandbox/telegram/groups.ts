// The messaging app's groups, simulated: nothing is contacted.
import { type Area, demand, type Handler } from '../server/area.ts';
import type { Values } from '../server/binding.ts';
import { checkOperator, legacyPageReply, storedGameId } from '../server/legacy.ts';
import { shape } from '../server/rows.ts';
import type { Long, Row } from '../world/database.ts';
import { findLottery, lastDrawn } from '../world/rounds.ts';
import type { World } from '../world/world.ts';

/** A group that is not `listed` exists in the app, and the server learns of it when it next loads them. */
const tables = `
CREATE TABLE app_groups (
  id INTEGER PRIMARY KEY, listed INTEGER DEFAULT 1, closesAfter INTEGER, telGpName TEXT, telGpUrl TEXT DEFAULT '',
  telGpUserid INTEGER DEFAULT 1, telGpType INTEGER, telGpSetType INTEGER DEFAULT 0, telGpLotteryid INTEGER DEFAULT 0,
  telGpStatus INTEGER DEFAULT 0, telGpUpDownGpId INTEGER DEFAULT 0, telGpTalkType INTEGER DEFAULT 0,
  telGpCheckMes INTEGER DEFAULT 0, telGpSRemark TEXT DEFAULT '', telGpE60Remark TEXT DEFAULT '',
  telGpE30Remark TEXT DEFAULT '', telGpCkOrder TEXT DEFAULT ''
);
CREATE TABLE auto_messages (telGpId INTEGER PRIMARY KEY, state INTEGER, tm INTEGER, content TEXT);
`;

const use = { betting: 1, upDown: 2, both: 3 };
const status = { closed: 0, open: 1, closing: 2 };

export const groupIds = { canada: -1001001, taiwan: -1001002, cashier: -1001003, notices: -1001004, fresh: -1001005 };

const gameTexts = {
  telGpSRemark: '上期开奖 {LotteryResult}\n第 {newExpect} 期开始',
  telGpE60Remark: '距封盘还有 60 秒',
  telGpE30Remark: '距封盘还有 30 秒，本期合计 {SumMoney}',
  telGpCkOrder: '本期注单\n{ListOrder}\n余额\n{ListMoney}',
};

const seeds: Row[] = [
  {
    id: groupIds.canada,
    telGpName: '加拿大一群',
    telGpType: 2,
    telGpSetType: use.betting,
    telGpLotteryid: 2,
    telGpStatus: status.open,
    telGpUpDownGpId: groupIds.cashier,
    ...gameTexts,
  },
  {
    id: groupIds.taiwan,
    telGpName: '台湾体验群',
    telGpType: 1,
    telGpSetType: use.both,
    telGpLotteryid: 1,
    ...gameTexts,
  },
  { id: groupIds.cashier, telGpName: '财务群', telGpType: 2, telGpSetType: use.upDown, telGpStatus: status.open },
  { id: groupIds.notices, telGpName: '开奖频道', telGpType: 3, telGpUrl: 'https://example.com/notices' },
  { id: groupIds.fresh, telGpName: '俄勒冈新群', telGpType: 2, listed: 0 },
];

interface Group {
  id: Long;
  telGpUserid: Long;
  telGpSetType: number;
  telGpLotteryid: number;
  telGpStatus: number;
  closesAfter: number;
}

export function groupOf({ db }: World, id: Long): Group {
  const group = db.get<Group>('SELECT * FROM app_groups WHERE id = ? AND listed', id);
  demand(group, '群不存在');
  return group;
}

function ownedGroup(world: World, values: Values): Group {
  const group = groupOf(world, values.long('TelGpId'));
  demand(values.long('TelGpUserid') === group.telGpUserid, '群不属于该用户');
  return group;
}

const binding =
  (changesOf: (body: Values, group: Group, world: World) => Row): Handler =>
  ({ world, body }) => {
    const group = ownedGroup(world, body);
    world.db.update('app_groups', group.id, changesOf(body, group, world));
  };

function lastRound(world: World, { telGpLotteryid }: Group): number | undefined {
  const lottery = findLottery(telGpLotteryid);
  return lottery && lastDrawn(lottery, world.now());
}

const demandClosed = ({ telGpStatus }: Group) => demand(telGpStatus !== status.open, '开盘中不能换绑游戏');
const demandGame = (setType: number, { telGpLotteryid }: Group) =>
  demand(setType === use.upDown || (setType && telGpLotteryid), '请先绑定游戏');

function changeStatus(world: World, values: Values): void {
  const group = ownedGroup(world, values);
  const wanted = values.int('TelGpStatus');
  const isCurrent =
    storedGameId(world, values.int('TelGpLotteryid')) === group.telGpLotteryid &&
    values.int('TelGpSetType') === group.telGpSetType;
  demand(isCurrent, '群的设置已变化');
  if (wanted === status.open) {
    demand(group.telGpStatus !== status.open, '当前群已开盘');
    demandGame(group.telGpSetType, group);
  } else {
    demand(wanted === status.closing, '状态不正确');
    demand(group.telGpStatus === status.open, '当前群已关盘');
  }
  world.db.update('app_groups', group.id, { telGpStatus: wanted, closesAfter: lastRound(world, group) ?? 0 });
}

const present = shape({ id: 'hidden', listed: 'hidden', closesAfter: 'hidden' });

export const groups: Area = {
  setUp: {
    groups({ db }) {
      db.exec(tables);
      for (const seed of seeds) db.insert('app_groups', seed);
      const content = '请理性参与，量力而行。||上下分请到财务群。';
      db.insert('auto_messages', { telGpId: groupIds.canada, state: 1, tm: 30, content });
    },
  },

  tick(world) {
    for (const group of world.db.all<Group>('SELECT * FROM app_groups WHERE telGpStatus = ?', status.closing)) {
      if ((lastRound(world, group) ?? Number.POSITIVE_INFINITY) > group.closesAfter)
        world.db.update('app_groups', group.id, { telGpStatus: status.closed });
    }
  },

  routes: {
    'POST User/GetTelGroup'(request) {
      checkOperator(request.body, request.admin);
      const selection = { select: 'id AS telGpId, *', from: 'app_groups', order: 'id DESC', present };
      return legacyPageReply(
        request,
        { ...selection, conditions: { 'listed = ?': 1 } },
        { TelGpType: { sql: 'telGpType', kind: 'integer' } },
      );
    },

    'POST User/GetTelGroupDic'({ world, body, admin }) {
      checkOperator(body, admin);
      return world.db.all('SELECT id AS telGpId, telGpName FROM app_groups WHERE listed ORDER BY id DESC');
    },

    'POST User/BindLottery': binding((body, group, world) => {
      const id = storedGameId(world, body.int('TelGpLotteryid'));
      demandClosed(group);
      demand(!id || findLottery(id), '游戏不存在');
      demand(!id || group.telGpSetType !== use.upDown, '上下分群不绑定游戏');
      return { telGpLotteryid: id };
    }),

    'POST User/BindGpSetType': binding((body, group) => {
      const telGpSetType = body.int('TelGpSetType');
      demand(Object.values(use).includes(telGpSetType), '类型不正确');
      const telGpLotteryid = telGpSetType === use.upDown ? 0 : group.telGpLotteryid;
      if (telGpLotteryid !== group.telGpLotteryid) demandClosed(group);
      if (group.telGpStatus === status.open) demandGame(telGpSetType, group);
      return { telGpSetType, telGpLotteryid };
    }),

    'POST User/BindLotteryConfig': binding((body) =>
      Object.fromEntries(Object.keys(gameTexts).map((name) => [name, body.string(name)])),
    ),
    'POST User/BindTalkType': binding((body) => ({ telGpTalkType: body.int('TelGpTalkType') })),
    'POST User/BindTelGpCheckMes': binding((body) => ({ telGpCheckMes: body.int('TelGpCheckMes') })),
    'POST User/BindUpDownToGp': binding((body, _group, world) => {
      const id = body.long('UpDownToGp');
      demand(!id || groupOf(world, id).telGpSetType >= use.upDown, '该群不是上下分群');
      return { telGpUpDownGpId: id };
    }),

    'POST SystemSettings/GetAutoMesGroupSettings'({ world, body, admin }) {
      checkOperator(body, admin);
      return world.db.get('SELECT * FROM auto_messages WHERE telGpId = ?', groupOf(world, body.long('TelGpId')).id);
    },

    'POST SystemSettings/SetAutoMesGroupSettings'({ world, body }) {
      const [minutes, content] = [body.int('Tm'), body.string('Content')];
      demand(content.trim(), '消息内容不能为空');
      demand(minutes >= 1 && minutes <= 1440, '间隔应为1到1440分钟');
      const { id } = groupOf(world, body.long('TelGpId'));
      world.db.execute('REPLACE INTO auto_messages VALUES (?, ?, ?, ?)', id, body.int('State'), minutes, content);
    },
  },

  hubs: {
    manage: {
      loadTelUsers: {
        parameters: { UserId: 'long' },
        answer({ world, values, admin }) {
          checkOperator(values, admin);
          world.db.execute('UPDATE app_groups SET listed = 1');
        },
      },
      changeLotteryStatus: {
        parameters: {
          TelGpId: 'long',
          TelGpUserid: 'long',
          TelGpLotteryid: 'int',
          TelGpSetType: 'int',
          TelGpStatus: 'int',
        },
        answer: ({ world, values }) => changeStatus(world, values),
      },
    },
  },
};
