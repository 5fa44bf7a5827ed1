import type { Area, BoundRequest } from '../server/area.ts';
import { shape } from '../server/rows.ts';
import type { Row } from '../world/database.ts';

const tables = `
CREATE TABLE customer_service (id INTEGER PRIMARY KEY, state INTEGER, head TEXT, name TEXT, description TEXT, type INTEGER);
CREATE TABLE questions (id INTEGER PRIMARY KEY, state INTEGER, question TEXT, reply TEXT);
`;

const accounts = [
  { state: 1, head: '', name: '在线客服', description: '玩法与账户咨询', type: 1 },
  { state: 1, head: '', name: '财务客服', description: '上分与下分', type: 2 },
  { state: 0, head: '', name: '夜班客服', description: '0点至8点', type: 3 },
];

const questions = [
  { state: 1, question: '怎么上分？', reply: '请在上分页面选择支付方式并提交金额，客服核对后到账。' },
  { state: 1, question: '下分多久到账？', reply: '下分一般在10分钟内处理，请耐心等待。' },
  { state: 1, question: '回红什么时候发？', reply: '回红按前一天的流水计算，每天核对后发放。' },
  { state: 0, question: '怎么更换收款账号？', reply: '请提供玩家ID和新的收款账号，核实后为您更换。' },
];

const present = shape({ state: 'bool' });

/** A row without an id is added; an id that is not there changes nothing. A server without ids goes by `key`. */
function save({ world, body }: BoundRequest, table: string, row: Row, key: string): { data: boolean } {
  const byKey = () => world.db.number(`SELECT id FROM ${table} WHERE ${key} = ?`, row[key] ?? null);
  const id = world.quirks.habits.includes('noSupportIds') ? byKey() : body.long('id');
  return { data: id ? world.db.update(table, id, row) : Boolean(world.db.insert(table, row)) };
}

export const customerService: Area = {
  setUp: {
    customerService({ db }) {
      db.exec(tables);
      for (const account of accounts) db.insert('customer_service', account);
      for (const question of questions) db.insert('questions', question);
    },
  },

  routes: {
    'GET /api/customer-service/list': ({ world }) => world.db.all('SELECT * FROM customer_service').map(present),
    'GET /api/customer-service/question-list': ({ world }) => world.db.all('SELECT * FROM questions').map(present),

    'POST /api/customer-service/updateing'(request) {
      const { body } = request;
      const row = {
        state: body.bool('state'),
        head: body.string('head'),
        name: body.string('name'),
        description: body.string('description'),
        type: body.int('type'),
      };
      return save(request, 'customer_service', row, 'type');
    },

    'POST /api/customer-service/question-updateing'(request) {
      const { body } = request;
      const row = { state: body.bool('state'), question: body.string('question'), reply: body.string('reply') };
      return save(request, 'questions', row, 'question');
    },
  },
};
