import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listPrivateChat } from '../../src/api/chat/chat.ts';
import { sayInGroup } from '../../src/sandbox/chat/messages.ts';
import { placeBet } from '../../src/sandbox/world/bets.ts';
import { playerOf } from '../../src/sandbox/world/ledger.ts';
import { drawTime, lastDrawn, lotteries } from '../../src/sandbox/world/rounds.ts';
import { playerSays, png, staffSaid } from '../support/chat.js';
import { faults, openDesk } from '../support/desk.js';

test('send answers on the account that the player last wrote to', async () => {
  const desk = await openDesk({ quirks: { pascalCase: true } });
  playerSays(desk, 10001, '下分', { type: 2 });
  const sent = await desk.run('chat send --user 10001 正在 处理 --yes --json');
  expect(sent.json.results).toMatchObject([{ userId: '10001', outcome: 'done' }]);
  await desk.run('chat send --user 10002 - --yes', { stdin: '\ufeff一\r\n二\r\n' });
  writeFileSync(join(desk.folder, 'a.png'), png);
  await desk.run(['chat', 'send', '--user', '10002', '--image', join(desk.folder, 'a.png'), '--yes']);
  expect(staffSaid(desk)).toMatchObject([
    { userId: 10001, type: 2, content: '正在 处理' },
    { userId: 10002, type: 1, content: '一\n二' },
    { userId: 10002, contentType: 2 },
  ]);
});

test.each([
  ['--user 10001 hi', 3],
  ['--user 10001 hi --yes --read-only', 3],
  ['--user 10001 hi --dry-run', 0],
  ['--user 10001 --yes', 2],
  ['--user 10001 - --yes', 2],
  ['--user 10001 --lottery 2 --play 1 hi --yes', 2],
  ['--lottery 2 hi --yes', 2],
  ['--user 999 hi --yes', 1],
  ['--lottery 9 --play 1 hi --yes', 1],
  ['--user 10001 --account 9 hi --yes', 1],
])('chat send %s sends nothing and exits %i', async (line, code) => {
  const desk = await openDesk();
  expect((await desk.run(`chat send ${line}`)).code).toBe(code);
  expect(staffSaid(desk)).toEqual([]);
});

test('the largest message passes the hub, and one byte more is refused before sending', async () => {
  const desk = await openDesk();
  const send = (text) => desk.run(['chat', 'send', '--user', '9007199254740993', '--yes', text]);
  expect((await send('"'.repeat(16_000))).code).toBe(0);
  expect(await send(`${'"'.repeat(16_000)}a`)).toMatchObject({ code: 2, stderr: expect.stringContaining('32000') });
  expect(staffSaid(desk)).toHaveLength(1);
});

test('over HTTP, a message whose reply is lost is unknown, and is not sent again', async () => {
  const desk = await openDesk();
  expect((await desk.run('chat send --lottery 2 --play 1 a&b=c --http --yes')).code).toBe(0);
  expect((await desk.run('chat history --lottery 2 --play 1 --json')).json).toMatchObject([{ content: 'a&b=c' }]);
  desk.sandbox.faults.add(/chat-private-insert/, faults.dropReply());
  expect((await desk.run('chat send --user 10001 hi --http --yes')).code).toBe(6);
  expect(await listPrivateChat(desk.session().api, { userId: 10001 })).toMatchObject([{ content: 'hi' }]);
});

test('history reads back past a page that the server caps, oldest first', async () => {
  const desk = await openDesk({ quirks: { maxPageSize: 30 }, now: '2026-12-25T12:00:00+08:00' });
  for (let n = 1; n <= 80; n++) playerSays(desk, 10001, String(n));
  expect((await desk.run('chat players --json')).json).toMatchObject([{ userId: '10001', count: 80, content: '80' }]);
  const { json } = await desk.run('chat history --user 10001 --limit 70 --json');
  expect(json.map(({ content }) => Number(content))).toEqual(Array.from({ length: 70 }, (_, index) => index + 11));
  expect((await desk.run('chat history --user 10001 --json')).json).toHaveLength(20);
});

test('tail streams what is asked for, and carries on after a restart', async () => {
  const desk = await openDesk();
  const tail = desk.start('chat tail --private --json');
  await expect.poll(tail.stderr).toContain('已连接');
  sayInGroup(desk.world, { lotteryId: 2, playId: 1, speakId: 10001, content: '群里' });
  playerSays(desk, 10001, '之前');
  await expect.poll(tail.stdout).toContain('之前');
  await desk.sandbox.restart();
  await expect.poll(tail.stderr).toMatch(/离线[\s\S]*已连接/);
  playerSays(desk, 10002, '之后');
  await expect.poll(tail.stdout).toContain('之后');
  const { code, stdout } = await tail.interrupt();
  expect(code).toBe(0);
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    { kind: 'private', userId: '10001', type: 1, content: '之前' },
    { userId: '10002', content: '之后' },
  ]);
});

test('records hold the bets that players wrote, and the search text is data', async () => {
  const desk = await openDesk();
  const [lottery] = lotteries;
  const period = lastDrawn(lottery, desk.world.now());
  const time = drawTime(lottery, period) - 60_000;
  placeBet(desk.world, { player: playerOf(desk.world, 10003), lottery, playId: 2, kind: '大', stake: 5000, time });
  sayInGroup(desk.world, { lotteryId: 1, playId: 1, speakId: 10001, content: "100%'&userid=1" });
  expect(
    (await desk.run(`chat records --lottery 2 --play 2 --user 10003 --period ${period} --json`)).json,
  ).toMatchObject([{ userId: '10003', name: '小鱼儿', qiShu: String(period), content: '大50' }]);
  expect((await desk.run("chat records --content %'&userid=1 --json")).json).toMatchObject([{ userId: '10001' }]);
});
