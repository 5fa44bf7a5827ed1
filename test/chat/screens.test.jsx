import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sayInGroup } from '../../src/sandbox/chat/messages.ts';
import { openChat, playerSays, png, staffSaid } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk, temporaryFolder } from '../support/desk.js';

const pageUp = '\x1b[5~';
const contents = (desk) => staffSaid(desk).map(({ content }) => content);
const numbered = (desk, from, to) => {
  for (let n = from; n <= to; n++) playerSays(desk, 10001, `第${n}句`);
};

test('the status bar counts what is unread, and one key reaches the player who has waited longest', async () => {
  const desk = await openDesk();
  playerSays(desk, 10002, '在吗');
  const screen = openConsole(desk);
  await screen.sees('客服 1');
  playerSays(desk, 9007199254740993n, '你好', { type: 2 });
  playerSays(desk, 9007199254740993n, '有人吗', { type: 2 });
  await screen.sees('客服 3');
  await expect.poll(screen.bytes).toContain('\x07\x1b]9;客服有');
  screen.type('C', 'n');
  await screen.sees(/客服 2[\s\S]*│ {3}在吗/);
  screen.type(keys.tab, 'n');
  await screen.sees(/客服 0[\s\S]*│ {3}有人吗/);
  screen.type('马上', keys.enter);
  await expect.poll(() => staffSaid(desk)).toMatchObject([{ userId: 9007199254740993n, type: 2, content: '马上' }]);
});

test('the open chat is read only while it is on screen', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001);
  playerSays(desk, 10001, '看得到');
  await screen.sees('│   看得到');
  expect(screen.text()).toContain('客服 0');
  screen.type(keys.tab, ':Home', keys.enter);
  await screen.sees('加拿大');
  playerSays(desk, 10001, '看不到');
  await screen.sees('客服 1');
  screen.type('q');
  await screen.sees(/客服 0[\s\S]*│ {3}看不到/);
});

test('the composer keeps a draft for each chat, takes a paste as text and ignores blank text', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001);
  screen.type('  ', keys.enter, keys.ctrl('u'), '甲👨‍👩‍👧', keys.backspace, '\n', keys.paste('q:\r\nC?'));
  screen.type(keys.tab, '/10002', keys.enter);
  await screen.sees('│ 10002 好运来');
  screen.type('乙', keys.ctrl('t'), 'rose', keys.enter, keys.ctrl('r'), '多久', keys.enter, keys.enter);
  await expect.poll(() => contents(desk)).toEqual(['乙🌹下分一般在10分钟内处理，请耐心等待。']);
  screen.type(keys.tab, '/10001', keys.enter);
  await screen.sees('┃ q:');
  screen.type(keys.enter);
  await expect.poll(() => staffSaid(desk)[1]).toMatchObject({ userId: 10001, content: '甲\nq:\nC?' });
});

test('coming back from a jump shows the chat that was left, and a jump for a player shows theirs', async () => {
  const desk = await openDesk();
  desk.topUp(10001, 100);
  const screen = await openChat(desk, 10001);
  screen.type(keys.tab, '/10002', keys.enter);
  await screen.sees('│ 10002 好运来');
  screen.type(keys.tab, 'w');
  await screen.seesNo('│ 10002 好运来');
  screen.type('q', keys.tab, '给乙', keys.enter);
  await expect.poll(() => staffSaid(desk)).toMatchObject([{ userId: 10002 }]);
  screen.type(keys.tab, ':UpDownScore/1', keys.enter, 'i', 'C');
  await screen.sees('│ 10001 清风');
});

test('a search for nobody says so', async () => {
  const screen = openConsole(await openDesk(), { route: 'Chat' });
  screen.type('/999', keys.enter);
  await screen.sees('UId不存在');
});

test('scrolling to the top loads more, and the position holds while messages arrive', async () => {
  const desk = await openDesk();
  numbered(desk, 1, 45);
  const screen = await openChat(desk, 10001);
  await screen.sees('│   第45句');
  screen.type(pageUp);
  await screen.sees('回到最新');
  screen.type(pageUp);
  await screen.sees('│   第25句');
  screen.type(pageUp);
  await screen.sees('│   第20句');
  const reading = () => screen.text().match(/│ {3}第\d+句/g);
  const before = reading();
  numbered(desk, 46, 200);
  await screen.sees('155 条新消息');
  expect(reading()).toEqual(before);
  screen.type(keys.ctrl('l'));
  await screen.sees('│   第200句');
});

test('after a reconnect the gap is filled, with nothing twice', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001);
  playerSays(desk, 10001, '好');
  await screen.sees('│   好');
  await desk.sandbox.stop();
  await screen.sees('离线，重连中');
  for (const content of ['好', '断线时']) playerSays(desk, 10001, content);
  playerSays(desk, 10002, '别人');
  await desk.sandbox.start();
  await screen.sees(/客服 1[\s\S]*│ {3}断线时/);
  expect(screen.text().match(/(?<=│ {3})\S+/g)).toEqual(['好', '好', '断线时']);
});

test('a message that fails is kept, and goes again only on request', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001);
  await desk.sandbox.stop();
  await screen.sees('离线，重连中');
  screen.type('别丢了', keys.enter);
  await screen.sees('! 未发送');
  screen.type('还在打字');
  await screen.sees(/! 未发送.*\n.*别丢了[\s\S]*还在打字/);
  await desk.sandbox.start();
  await screen.seesNo('离线');
  screen.type(keys.enter);
  await expect.poll(() => contents(desk)).toEqual(['还在打字']);
  screen.type(keys.ctrl('y'));
  await screen.seesNo('未发送');
  await expect.poll(() => contents(desk)).toEqual(['还在打字', '别丢了']);
});

test.each(['一\r二\r三', '一\r\n二\r\n三\r\n'])(
  'lines pasted without markers, %j, stay in the composer',
  async (text) => {
    const desk = await openDesk();
    const screen = await openChat(desk, 10001);
    screen.type(text);
    await screen.sees(/┃ 一.*\n.*┃ 二.*\n.*┃ 三/);
    await screen.burstEnds();
    expect(staffSaid(desk)).toEqual([]);
    screen.type(keys.enter);
    await expect.poll(() => contents(desk)).toEqual([expect.stringMatching(/^一\n二\n三/)]);
  },
);

test('a message too large for the hub stays in the composer', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001);
  screen.type(keys.paste('长'.repeat(11_000)), keys.enter);
  await screen.sees('最多 32000 字节');
  expect(screen.text()).toContain('┃ 长长长');
  expect(staffSaid(desk)).toEqual([]);
});

test('an image is judged by its content, sent, and saved under our own name', async () => {
  const desk = await openDesk();
  const folder = temporaryFolder();
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(folder);
  onTestFinished(() => cwd.mockRestore());
  writeFileSync(join(folder, 'a.png'), 'only text');
  writeFileSync(join(folder, 'b.dat'), png);
  const screen = await openChat(desk, 10001);
  screen.type(keys.ctrl('o'), join(folder, 'a.png'), keys.enter);
  await screen.sees('不是 png');
  screen.type(keys.ctrl('u'), join(folder, 'b.dat'), keys.enter);
  await screen.sees('[图片] /uploads/');
  expect(staffSaid(desk)).toMatchObject([{ contentType: 2 }]);
  screen.type(keys.ctrl('s'), 's');
  await screen.sees('已保存到');
  const saved = readdirSync(folder).find((name) => /^lotdesk-\d+-1\.png$/.test(name));
  expect(readFileSync(join(folder, saved))).toEqual(png);
});

test('orders, points and the IP check are at hand, for the open chat only', async () => {
  const desk = await openDesk();
  desk.topUp(10002, 700);
  const screen = await openChat(desk, 10001);
  const order = desk.topUp(10001, 300);
  await screen.sees('待处理 1  上分 300.00');
  screen.type('草稿', keys.ctrl('g'), '通过', keys.enter);
  await screen.confirm();
  await screen.sees(new RegExp(`余额 2,300.00[\\s\\S]*上分 ${order} +300.00 +已处理`));
  expect(desk.stateOf('orders', order)).toBe(1);
  screen.type(keys.tab, 'd', '50', keys.enter);
  await screen.confirm();
  await screen.sees('操作成功');
  expect([desk.balanceOf(10001), desk.balanceOf(10002)]).toEqual([2250, 2000]);
  expect(screen.text()).toContain('草稿');
  screen.type('v');
  await screen.sees(/192\.0\.2\.10 .*同IP玩家 1.*\n.*10041/);
});

test('a group shows what players say, without escape codes, and takes a reply', async () => {
  const desk = await openDesk();
  const screen = openConsole(desk, { route: 'Chat' });
  screen.type('h', keys.enter);
  await screen.sees('没有更早的消息');
  sayInGroup(desk.world, { lotteryId: 2, playId: 1, speakId: 10003, content: '大\x1b]52;c;AAAA\x07家好' });
  await screen.sees('│   大家好');
  screen.type('欢迎', keys.enter);
  await screen.sees(/« 客服.*\n.*│ {3}欢迎/);
  expect(desk.db.all('SELECT lotteryId, playId FROM group_messages WHERE speakId = 11114')).toEqual([
    { lotteryId: 2, playId: 1 },
  ]);
  expect(screen.bytes()).not.toContain(']52;');
  expect(screen.text()).toContain('客服 0');
});

test('read-only mode sends nothing and keeps the text', async () => {
  const desk = await openDesk();
  const screen = await openChat(desk, 10001, { session: desk.session({ readOnly: true }) });
  screen.type('不该发出', keys.enter);
  await screen.sees(/不该发出[\s\S]*只读模式/);
  expect(staffSaid(desk)).toEqual([]);
});

test('a chat hub that cannot be reached is shown as an error, and the count as unknown', async () => {
  const desk = await openDesk();
  const mend = desk.sandbox.faults.add(/chathub/, faults.replyWith(404), Number.POSITIVE_INFINITY);
  const screen = openConsole(desk, { route: 'Chat' });
  await screen.sees(/客服 \?[\s\S]*链接超时/);
  mend();
  await screen.sees('[在线客服]');
});
