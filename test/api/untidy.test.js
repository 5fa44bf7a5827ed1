import { describe, expect, onTestFinished, test } from 'vitest';
import { parseServerTime } from '../../src/domain/time.ts';
import { chatDesk } from '../../src/operations/chat/desk.ts';
import { RawReply } from '../../src/sandbox/server/area.ts';
import { playerSays } from '../support/chat.js';
import { faults, openDesk } from '../support/desk.js';

const always = Number.POSITIVE_INFINITY;

/** Changes the rows of a paged reply on their way out. */
const withRows = (change) => (run) => {
  const reply = run();
  const body = JSON.parse(reply.body);
  body.data.data = body.data.data.map(change);
  return new RawReply(200, JSON.stringify(body), reply.headers);
};

describe('an order that cannot be read', () => {
  async function withOdd(cells, quirks) {
    const desk = await openDesk({ quirks: { oddCells: {}, ...quirks } });
    const ids = [1, 2, 3, 4, 5].map((n) => desk.withdrawal(10000 + n, 5));
    const [odd] = ids.splice(2, 1);
    desk.world.quirks.oddCells[odd] = cells;
    return { desk, odd, ids };
  }

  test.each([
    { balance: null },
    { balance: '1,000.00' },
    { userId: 'abc' },
    { state: null },
    { inOrOut: null },
    { payType: 'bank' },
    { payName: '张\ufffd' },
    { payNo: 6.222e21 },
    { payNo: {} },
  ])('with %j is named, counted and never approved, and the rest work', async (cells) => {
    const { desk, odd, ids } = await withOdd(cells, { maxPageSize: 2 });
    for (const more of ['', ' --all']) {
      const { code, json, stderr } = await desk.run(`orders list --kind down --json${more}`);
      expect([code, json.map(({ id }) => id).sort()]).toEqual([7, ids]);
      expect(stderr).toBe(`1 条无法读取，不能处理：${odd} (${Object.keys(cells)})\n`);
    }
    expect((await desk.run('watch --once --json')).json.down).toBe(5);

    const named = await desk.run(`orders approve --kind down ${odd} ${ids[0]} --yes --json`);
    expect(named.json.results.map(({ outcome }) => outcome)).toEqual(['notSent', 'done']);
    const sweep = await desk.run('orders approve --kind down --all-pending --max-amount 9 --yes --json');
    expect([sweep.code, sweep.json.summary.done, sweep.json.results.at(-1)]).toMatchObject([
      7,
      3,
      { id: odd, outcome: 'notSent' },
    ]);
    expect(desk.stateOf('orders', odd)).toBe(0);
  });

  test('without an id is not reported as not found', async () => {
    const { desk, odd } = await withOdd({ id: null });
    const { json } = await desk.run(`orders approve --kind down ${odd} --yes --json`);
    expect(json.results).toMatchObject([{ outcome: 'notSent', message: expect.stringContaining('玩家 10003') }]);
  });

  test('when it is read back leaves a doubtful approval unknown', async () => {
    const { desk, ids } = await withOdd({});
    desk.sandbox.faults.add(/pay-verify/, (...given) => {
      desk.world.quirks.oddCells[ids[0]] = { balance: null };
      return faults.errorAfterCommit()(...given);
    });
    expect((await desk.run(`orders approve --kind down ${ids[0]} --yes`)).code).toBe(6);
  });

  test('only in cells that are shown is still approved', async () => {
    const { desk, odd } = await withOdd({ lastBalance: 'n/a', payTime: 'yesterday', payIP: {}, isFirst: 'x' });
    const { code, json } = await desk.run('orders list --kind down --json');
    expect([code, json.find(({ id }) => id === odd)]).toMatchObject([
      0,
      { lastBalance: null, payTime: null, balance: 5 },
    ]);
    expect((await desk.run(`orders approve --kind down ${odd} --yes`)).code).toBe(0);
    expect((await desk.run('doctor')).stdout).not.toMatch(/NaN|undefined/);
  });
});

test.each([
  ['unreadable', withRows((row) => ({ ...row, balance: null, changeBalance: null }))],
  [
    'in a remark that is unreadable',
    withRows((row) => ({ ...row, memo: {}, remark: {}, upTime: '2020-01-01', payTime: '2020-01-01' })),
  ],
])('a payment whose record is %s is not taken for absent', async (_name, fault) => {
  const desk = await openDesk();
  desk.sandbox.faults.add(/pay-agent-hand/, faults.errorAfterCommit());
  desk.sandbox.faults.add(/balance-change-list|pay\/list/, fault, always);
  for (const _ of [1, 2])
    expect((await desk.run('points send --user 10001 --amount 5 --accept harm --yes')).code).not.toBe(1);
  expect(desk.balanceOf(10001)).toBe(2005);
});

test.each([
  ['2026/12/5 8:03:01', '2026-12-05T00:03:01.000Z'],
  ['/Date(1796428981000)/', '2026-12-05T00:03:01.000Z'],
  ['/Date(1796428981000+0800)/', '2026-12-05T00:03:01.000Z'],
  ['/Date(-62135596800000)/', null],
  ['0001/1/1 0:00:00', null],
])('the time %s', (text, instant) => {
  expect(JSON.parse(JSON.stringify(parseServerTime(text)))).toBe(instant);
});

test('every habit of writing gives the same rows as a tidy server', async () => {
  const desk = await openDesk({ days: 2, pending: true });
  desk.db.exec('DELETE FROM questions');
  const yesterday = '--range yesterday';
  const lines = [
    'orders list --kind up',
    'orders list --kind up --user 99',
    'rebates list',
    `balances list ${yesterday}`,
    `report balances ${yesterday}`,
    `report bets ${yesterday}`,
    'members list',
    'support questions',
    'home --fields lotteryId,muteState,banState',
  ];
  const read = async () => {
    const outputs = [];
    for (const line of lines)
      outputs.push(await desk.run(`${line} --json`).then(({ code, stdout, stderr }) => [line, code && stderr, stdout]));
    return outputs;
  };
  const tidy = await read();
  expect(tidy.filter(([, failure]) => failure)).toEqual([]);
  const habits = ['nullLists', 'nullSwitches', 'capitalWait', 'textCodes', 'unsignedChanges'];
  for (const [times, wrapsLegacyReplies] of [
    ['slashedTimes', false],
    ['epochTimes', true],
  ]) {
    Object.assign(desk.world.quirks, { habits: [times, ...habits], wrapsLegacyReplies });
    expect(await read()).toEqual(tidy);
  }
  desk.sandbox.faults.add(
    /home\/data/,
    (run) => new RawReply(200, run().body.replace(/"openState":[^,]+/g, '"openState":"Wait"')),
  );
  expect((await desk.run('home --json')).json.map(({ openState }) => openState)).toEqual([null, null, null]);
});

test('a legacy refusal inside a newer success is a refusal', async () => {
  const desk = await openDesk();
  const reply = { succeeded: true, statusCode: 200, data: { code: '1', message: '不行', data: null } };
  desk.sandbox.faults.add(/User\/List/, faults.replyWith(200, JSON.stringify(reply)));
  expect(await desk.run('members list')).toMatchObject({ code: 1, stderr: '不行\n' });
});

test('an unknown state on an account is shown as unknown, and flagged before an approval', async () => {
  const desk = await openDesk({ quirks: { habits: ['unknownAccountStates'] } });
  for (const line of ['users list', 'pay-accounts list']) {
    const { json } = await desk.run(`${line} --json`);
    expect([...new Set(json.map(({ state }) => state))]).toEqual([null]);
  }
  const { json } = await desk.run(`orders approve --kind up ${desk.topUp(10001, 5)} --dry-run --hold-flagged --json`);
  expect(JSON.stringify(json.results)).toContain('玩家状态不明');
});

test('a missing isFirst marks nobody as new', async () => {
  const desk = await openDesk();
  desk.db.execute('UPDATE orders SET isFirst = NULL WHERE id = ?', Number(desk.topUp(10001, 5)));
  expect((await desk.run('orders list --kind up')).stdout).toContain('新 5.00');
  desk.world.quirks.habits = ['noIsFirst'];
  expect((await desk.run('orders list --kind up')).stdout).toMatch(/[^新] 5\.00/);
  expect((await desk.run('orders list --kind up --json')).json[0].isFirst).toBeNull();
});

test('a server that ignores wheres gives no totals, and the script and doctor are told', async () => {
  const desk = await openDesk({ days: 2 });
  const report = () => desk.run('report bets --range yesterday');
  expect(await report()).toMatchObject({ code: 0, stdout: expect.stringContaining('合计') });
  desk.world.quirks.ignoresWheres = true;
  const { code, stdout, stderr } = await report();
  expect([code, stdout.includes('合计'), stderr]).toEqual([7, false, expect.stringContaining('OBetTime')]);
  expect((await desk.run('doctor')).stdout).toMatch(/不符 +wheres/);
});

test('paging stops at a page that has come before, and says what is missing', async () => {
  const desk = await openDesk({ quirks: { ignoresPageIndex: true, maxPageSize: 5 } });
  const { json, stderr } = await desk.run('users list --all --json');
  expect([json.length, stderr]).toEqual([5, expect.stringContaining('只给了 5 条')]);
  expect(desk.requests.filter(({ path }) => path.includes('user-list'))).toHaveLength(2);
});

test("groups, their odds and the legacy reports go by the legacy list's game ids", async () => {
  const desk = await openDesk({ days: 2, quirks: { legacyGameIdsFrom: 100 } });
  const games = async (line) => [
    ...new Set((await desk.run(`${line} --json`)).json.map(({ OLotteryId }) => OLotteryId)),
  ];
  expect(await games('report bets --range yesterday --lottery 102')).toEqual(['102']);
  expect(await games('odds list --lottery 101')).toEqual(['101']);
  for (const line of ['groups list', 'odds list --lottery 102', 'report bets --range yesterday'])
    expect((await desk.run(line)).stdout).toContain('加拿大');
});

test('support accounts and questions without ids can be edited, and none is added', async () => {
  const desk = await openDesk({ quirks: { habits: ['noSupportIds'] } });
  expect((await desk.run('support set 2 --name 值班 --yes')).code).toBe(0);
  expect((await desk.run('support set-question 4 --reply 请稍候 --yes')).code).toBe(0);
  expect(desk.db.all('SELECT name FROM customer_service').map(({ name }) => name)).toEqual([
    '在线客服',
    '值班',
    '夜班客服',
  ]);
  expect(desk.db.all('SELECT reply FROM questions').slice(3)).toEqual([{ reply: '请稍候' }]);
  expect(desk.posts().map(({ text }) => JSON.parse(text).id)).toEqual([undefined, undefined]);
});

test('doctor finds requests that the pay orders lack', async () => {
  const desk = await openDesk({ pending: true });
  const finding = async () =>
    (await desk.run('doctor --json')).json.checks.find(({ check }) => check === 'UpDownScore/List');
  expect((await finding()).status).toBe('holds');
  desk.world.quirks.requestsApart = [777777];
  expect(await finding()).toMatchObject({ status: 'differs', detail: expect.stringMatching(/^1 条.*777777$/) });
});

test('a push that does not fit makes the chat desk read again', async () => {
  const desk = await openDesk();
  const chats = chatDesk(desk.session());
  onTestFinished(chats.start());
  await expect.poll(() => chats.state.get().connected && chats.state.get().accounts?.length).toBeTruthy();
  await chats.reload();
  desk.sandbox.hubs.silent = true;
  playerSays(desk, 10030, '在吗');
  desk.sandbox.hubs.silent = false;
  desk.world.push('chat', 'PrivateMessage', { speakId: null });
  await expect.poll(() => chats.state.get().chats.map(({ content }) => content)).toContain('在吗');
});

test('a card that cannot be read costs no other card its place or its switches', async () => {
  const desk = await openDesk();
  const spoilt = (run) => new RawReply(200, run().body.replace('"muteState":false', '"muteState":"maybe"'));
  desk.sandbox.faults.add(/home\/data/, spoilt, always);
  const { code, json, stderr } = await desk.run('home --json');
  expect([code, json.length, stderr]).toEqual([7, 2, '1 条无法读取，不能处理：2 (muteState)\n']);
  expect((await desk.run('lottery ban 3 --yes')).code).toBe(0);
  expect((await desk.run('lottery ban 2 --yes')).code).toBe(5);
});
