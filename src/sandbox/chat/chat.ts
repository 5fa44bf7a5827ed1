import type { Area } from '../server/area.ts';
import type { Values } from '../server/binding.ts';
import { type Conditions, inRange, pageReply, shape, where } from '../server/rows.ts';
import type { NewBet } from '../world/bets.ts';
import { lotteries } from '../world/rounds.ts';
import { day, type World } from '../world/world.ts';
import { chatter, seedChats } from './chatter.ts';
import { chatTables, presentMessage, sayInGroup, sayInPrivate, staffId } from './messages.ts';

const timed = shape({ time: 'time' });

/** The newest `pageSize` messages before `minId`, newest first. */
function messagePage({ db, quirks }: World, table: string, chat: Conditions, values: Values) {
  const { sql, values: bound } = where({ ...chat, 'id < ?': values.long('minId') || undefined });
  const size = Math.min(values.int('pageSize') || 10, quirks.maxPageSize);
  return db.all(`SELECT * FROM ${table} ${sql} ORDER BY id DESC LIMIT ?`, ...bound, size).map(presentMessage);
}

function playersWhoWrote({ db }: World, conditions: Conditions) {
  const { sql, values } = where(conditions);
  const select = `
    SELECT userId, players.name, head, time, content,
      (SELECT count(*) FROM private_messages WHERE type = last.type AND userId = last.userId AND isRead = 0) AS count
    FROM private_messages AS last JOIN players ON players.id = userId
    WHERE last.id IN (SELECT max(id) FROM private_messages ${sql} GROUP BY userId) ORDER BY last.id DESC`;
  return db.all(select, ...values).map(timed);
}

const groups = ({ db }: World) =>
  lotteries.flatMap((lottery) =>
    db.all<{ id: number; name: string }>('SELECT id, name FROM plays').map((play) => {
      const sql =
        'SELECT time, content FROM group_messages WHERE lotteryId = ? AND playId = ? ORDER BY id DESC LIMIT 1';
      const group = { lotteryId: lottery.id, playId: play.id, name: `${lottery.name} ${play.name}`, head: '' };
      return timed({ ...group, count: 0, ...db.get(sql, lottery.id, play.id) });
    }),
  );

const written = (values: Values) => ({ content: values.string('content'), contentType: values.int('contentType') });
const groupIn = (values: Values) => ({ lotteryId: values.int('lotteryId'), playId: values.int('playId') });

export const chat: Area = {
  setUp: {
    chat(world, options) {
      world.db.exec(chatTables);
      seedChats(world, options);
    },
  },

  start(world) {
    world.events.on('bet', ({ player, lottery, playId, playDetail, time }: NewBet & { playDetail: string }) => {
      if (!world.db.get('SELECT 1 FROM plays WHERE id = ?', playId)) return;
      sayInGroup(world, { lotteryId: lottery.id, playId, speakId: player.id, content: playDetail, time });
    });
  },

  tick: (world, lively) => void (lively && chatter(world)),

  hubs: {
    chat: {
      seachuid: {
        parameters: { userId: 'long' },
        answer: ({ world, values }) =>
          world.db.get('SELECT id AS userId, name, head FROM players WHERE id = ?', values.long('userId')),
      },
      getcustomerservice: {
        parameters: {},
        answer: ({ world }) => world.db.all('SELECT type, name, head, description FROM customer_service WHERE state'),
      },
      getgroup: { parameters: {}, answer: ({ world }) => groups(world) },
      getuserlist: {
        parameters: { type: 'int' },
        answer: ({ world, values }) => playersWhoWrote(world, { 'type = ?': values.int('type') }),
      },
      getprivatelist: {
        parameters: { userId: 'long', type: 'int', minId: 'long', pageSize: 'int' },
        answer({ world, values }) {
          const [userId, type] = [values.long('userId'), values.int('type')];
          const markRead = 'UPDATE private_messages SET isRead = 1 WHERE type = ? AND userId = ? AND isRead = 0';
          if (!values.long('minId')) world.db.execute(markRead, type, userId);
          return messagePage(world, 'private_messages', { 'type = ?': type, 'userId = ?': userId }, values);
        },
      },
      getpubliclist: {
        parameters: { lotteryId: 'int', playId: 'int', minId: 'long', pageSize: 'int' },
        answer({ world, values }) {
          const { lotteryId, playId } = groupIn(values);
          return messagePage(world, 'group_messages', { 'lotteryId = ?': lotteryId, 'playId = ?': playId }, values);
        },
      },
      privatesend: {
        parameters: { userId: 'long', type: 'int', contentType: 'int', content: 'string' },
        answer: ({ world, values }) =>
          sayInPrivate(world, {
            ...written(values),
            userId: values.long('userId'),
            type: values.int('type'),
            byStaff: true,
          }),
      },
      publicsend: {
        parameters: { lotteryId: 'int', playId: 'int', contentType: 'int', content: 'string' },
        answer: ({ world, values }) => sayInGroup(world, { ...written(values), ...groupIn(values), speakId: staffId }),
      },
    },
  },

  routes: {
    'GET /api/chat/chat-list/{pageindex}/{pagesize}'(request) {
      const { query } = request;
      return pageReply(request, {
        select: 'speakId AS userId, name, qiShu, lotteryId, playId, content, time',
        from: 'group_messages',
        conditions: {
          'lotteryId = ?': query.int('lotteryid') || undefined,
          'playId = ?': query.int('playid') || undefined,
          'speakId = ?': query.long('userid') || undefined,
          'qiShu = ?': query.long('qishu') || undefined,
          'instr(content, ?) > 0': query.string('content') || undefined,
          ...inRange('time', query),
        },
        order: 'time DESC, id DESC',
        present: timed,
      });
    },

    'POST /api/chat/chat-private-insert'({ world, query }) {
      sayInPrivate(world, { userId: query.long('userid'), content: query.string('content'), byStaff: true });
      return true;
    },

    'POST /api/chat/chat-public-insert'({ world, query }) {
      sayInGroup(world, { ...groupIn(query), speakId: staffId, content: query.string('content') });
      return true;
    },

    'GET /api/chat/private-list': ({ world, body }) =>
      messagePage(world, 'private_messages', { 'userId = ?': body.long('userId') }, body),

    'GET /api/chat/private-user-list'({ world, query }) {
      const date = query.date('date');
      return playersWhoWrote(world, { 'time >= ?': date, 'time < ?': date && date + day });
    },
  },
};
