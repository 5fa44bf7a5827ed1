// The people in the groups. A member is a player, so a new balance goes through the ledger.
import { type Area, type BoundRequest, demand } from '../server/area.ts';
import { checkOperator, legacyPageReply, type Searchable } from '../server/legacy.ts';
import { yuan } from '../server/rows.ts';
import type { Long, Row } from '../world/database.ts';
import { playerOf, post } from '../world/ledger.ts';
import type { World } from '../world/world.ts';
import { groupIds, groupOf } from './groups.ts';

/** `mState` is null for someone who is no member. One who is not `listed` appears when their group is fetched. */
const table = `
CREATE TABLE app_members (
  id INTEGER PRIMARY KEY, listed INTEGER, telName TEXT, telCode TEXT, telGpIds TEXT, playerId INTEGER, mState INTEGER
)`;

const firstId = 7001;
const seededMembers = 12;
const visitors = ['路过看看', '新来的', 'Sunny', '小透明'];

function seed({ db }: World): void {
  db.exec(table);
  const players = db.all<{ id: number; name: string }>(
    'SELECT id, name FROM players ORDER BY id LIMIT ?',
    seededMembers,
  );
  for (const [index, { id, name }] of players.entries()) {
    db.insert('app_members', {
      id: firstId + index,
      listed: 1,
      telName: name,
      telCode: `demo${id}`,
      telGpIds: [index % 3 === 2 ? groupIds.taiwan : groupIds.canada, groupIds.cashier].join(),
      playerId: id,
      mState: Number(index !== 5),
    });
  }
  for (const [index, telName] of visitors.entries()) {
    const id = firstId + seededMembers + index;
    db.insert('app_members', { id, listed: index < 2, telName, telCode: `guest${id}`, telGpIds: `${groupIds.canada}` });
  }
}

const listing = {
  select: 'app_members.id AS telId, telName, telCode, telGpIds, players.id AS mId, balance, mState',
  from: 'app_members LEFT JOIN players ON players.id = playerId AND mState IS NOT NULL',
  conditions: { 'listed = ?': 1 },
  order: 'app_members.id',
  present: ({ balance, ...row }: Row) =>
    row.mId ? { ...row, mCode: String(row.mId), mBalance: yuan(Number(balance)), mType: 1 } : row,
};

const searchable: Searchable = {
  TelId: { sql: 'app_members.id', kind: 'integer' },
  TelGpIds: { sql: 'telGpIds', kind: 'text' },
  MState: { sql: 'mState', kind: 'integer' },
  keyword: { sql: "telName || char(10) || telCode || char(10) || ifnull(players.id, '')", kind: 'text' },
};

function memberIn({ world, body, admin }: BoundRequest) {
  checkOperator(body, admin);
  const sql = 'SELECT id, playerId FROM app_members WHERE playerId = ? AND mState IS NOT NULL';
  const member = world.db.get<{ id: Long; playerId: Long }>(sql, body.long('MId'));
  demand(member, '会员不存在');
  return member;
}

function newPlayer(world: World, name: string): Long {
  const id = world.db.number('SELECT max(id) FROM players WHERE id < 1e9') + 1;
  return world.db.insert('players', { id, name, phoneNo: '', qqNo: '', registerTime: world.now() });
}

export const members: Area = {
  setUp: { members: seed },

  routes: {
    'POST User/List'(request) {
      checkOperator(request.body, request.admin);
      return legacyPageReply(request, listing, searchable);
    },

    'POST User/SaveMemberBalance'(request) {
      const { world, body } = request;
      const { id: userId, balance } = playerOf(world, memberIn(request).playerId);
      const change = body.cents('MBalance') - balance;
      demand(change !== 0, '余额未变更');
      post(world, { userId, type: change > 0 ? 'sent' : 'deducted', change, time: world.now(), memo: '修改余额' });
    },

    'POST User/SaveMemberState'(request) {
      const mState = request.body.int('State');
      demand(mState === 0 || mState === 1, '状态不正确');
      request.world.db.update('app_members', memberIn(request).id, { mState });
    },

    'POST User/SetToMember'({ world, body, admin }) {
      checkOperator(body, admin);
      const id = body.long('TelId');
      const person = world.db.get('SELECT * FROM app_members WHERE id = ? AND listed', id);
      demand(person, '用户不存在');
      demand(person.mState === null, '已经是会员');
      const playerId = person.playerId ?? newPlayer(world, String(person.telName));
      world.db.update('app_members', id, { playerId, mState: 1 });
    },

    'POST User/ClearMember'({ world, body, admin }) {
      checkOperator(body, admin);
      world.db.execute('UPDATE app_members SET listed = 0, mState = NULL');
    },
  },

  hubs: {
    manage: {
      loadTelMember: {
        parameters: { UserId: 'long', TelGpId: 'long' },
        answer({ world, values, admin }) {
          checkOperator(values, admin);
          const { id } = groupOf(world, values.long('TelGpId'));
          world.db.execute("UPDATE app_members SET listed = 1 WHERE instr(',' || telGpIds || ',', ?)", `,${id},`);
        },
      },
    },
  },
};
