import { expect, test } from 'vitest';
import { KeyDecoder } from '../../src/ui/terminal/keys.ts';
import { openChat, playerSays, staffSaid } from '../support/chat.js';
import { keys, openConsole } from '../support/console.jsx';
import { openDesk } from '../support/desk.js';

const gbkHello = Buffer.from('c4e3bac3', 'hex');
const namesOf = (found) => found.map(({ name }) => name);

async function openPointsForm(typed = '10001') {
  const desk = await openDesk();
  const screen = openConsole(desk, { route: 'Home' });
  await screen.sees('加拿大');
  screen.type('s', typed);
  await screen.sees(typed);
  return { desk, screen };
}

async function openQueue(order) {
  const desk = await openDesk();
  const id = desk.topUp(10001, 5, order);
  const screen = openConsole(desk, { route: 'UpDownScore/1' });
  await screen.sees('共 1 条');
  return { desk, screen, id };
}

test('with an input method on, full-width keys act, and Chinese outside a field gets a hint', async () => {
  const { screen } = await openQueue();
  screen.type('？');
  await screen.sees('随时退出');
  screen.type('？', '好');
  await screen.sees('输入法开着');
  screen.type('：', '？、');
  await screen.sees('昵称含 ？、');
  expect(namesOf(new KeyDecoder().feed('／、ａ　', 0))).toEqual(['/', '/', 'a', 'space']);
});

test('a full-width y confirms only alone, after the dialog was painted', async () => {
  const { desk, screen, id } = await openQueue();
  screen.type('ａｙ');
  await screen.asks();
  await screen.burstEnds();
  screen.type('ｙｅｓ');
  await screen.sees('像是粘贴');
  expect(desk.posts()).toEqual([]);
  await screen.burstEnds();
  screen.type('ｙ');
  await screen.sees('✓ 已通过');
  expect(desk.posts().map(({ text, query }) => `${text}${query}`)).toEqual([expect.stringContaining(id)]);
});

test('the keypad in application mode types its digits', async () => {
  const { screen } = await openPointsForm();
  screen.type(keys.tab, '1\x1bOp\x1bOp\x1bOw\x1bOn\x1bOu');
  await screen.sees('1007.5');
});

test('a filled form outlasts sequences that are cut, unknown or sent with Alt', async () => {
  const { screen } = await openPointsForm();
  screen.type('\x1b[[E', '\x1b[3$', '\x1b]11;rgb:aa/cc/ee\x07', '\x1b\x1b[D', '7');
  await screen.sees('710001');
  const sentAt = performance.now();
  screen.type(keys.escape);
  // The delay is the input here: it is longer than an Esc waits elsewhere.
  await expect.poll(() => performance.now() - sentAt).toBeGreaterThan(300);
  screen.type('[C', '8');
  await screen.sees('7180001');
});

test('an Esc asks before it loses typed text, however late the rest of its sequence comes', async () => {
  const { screen } = await openPointsForm();
  await screen.escape();
  await screen.sees('放弃未保存');
  screen.type('[C');
  await screen.burstEnds();
  screen.type('n');
  await screen.sees('10001');
  await screen.escape();
  await screen.confirm();
  await screen.sees('加拿大');
  await screen.seesNo('10001');
});

test('a tail that comes after its Esc has acted is no hotkey, but a bracket alone is', () => {
  const afterEscape = (tail, at = 300) => {
    const decoder = new KeyDecoder();
    expect(namesOf([...decoder.feed('\x1b', 0), ...decoder.flush(0)])).toEqual(['escape']);
    return namesOf([...decoder.feed(tail, at), ...decoder.flush(at)]);
  };
  for (const tail of ['[C', 'OC', '[[E', '[1;5C', '[15~']) expect(afterEscape(`${tail}j`)).toEqual(['j']);
  expect(afterEscape(`[200~qay\x1b[201~`)).toEqual(['paste']);
  expect([afterEscape('['), afterEscape('OK'), afterEscape('[C', 60_000)]).toEqual([['['], ['O', 'K'], ['[', 'C']]);
});

test('outside a form, Esc and an arrow in one burst are those two keys', async () => {
  const { desk, screen } = await openQueue();
  desk.topUp(10002, 77, { time: Date.now() + 1 });
  screen.type('r');
  await screen.sees('共 2 条');
  screen.type('g?', keys.escape, keys.down, 'a');
  await screen.sees('合计 77.00');
});

test('GBK bytes in a chat are not sent, and can be mended', async () => {
  const desk = await openDesk();
  playerSays(desk, 10001, '在吗');
  const screen = await openChat(desk, 10001);
  screen.type(gbkHello, keys.enter);
  await screen.sees('GBK');
  screen.type(keys.ctrl('u'), '你好', keys.enter);
  await expect.poll(() => staffSaid(desk).map(({ content }) => content)).toEqual(['你好']);
});

test('GBK bytes in a field keep the focus and stop the form', async () => {
  const { desk, screen } = await openPointsForm();
  screen.type(keys.tab, '5', keys.tab, gbkHello, keys.tab, keys.enter, 'end');
  await screen.sees(/\ufffdend[\s\S]*GBK/);
  expect(desk.posts()).toEqual([]);
});

test('undecodable bytes in an argument or a password are refused by name', async () => {
  const desk = await openDesk();
  const before = desk.requests.length;
  const refusal = { code: 2, stderr: expect.stringContaining('GBK') };
  expect(await desk.run(['chat', 'send', '--user', '10001', gbkHello.toString()])).toMatchObject(refusal);
  const login = `login --url ${desk.sandbox.url} --username admin --password-stdin`;
  expect(await desk.run(login, { stdin: gbkHello })).toMatchObject(refusal);
  expect(desk.requests).toHaveLength(before);
});

const huge = `🍋${'长x'.repeat(50_000)}`;

test('a huge message is cut with a note, and a huge name leaves the queue usable', async () => {
  const { desk, screen } = await openQueue({ payName: huge });
  screen.type('a');
  await screen.asks();
  playerSays(desk, 10001, huge);
  const chat = await openChat(desk, 10001);
  await chat.sees('另有 68002 个字符未显示');
});

test('a field takes a long paste, with markers or without, and refuses one past its limit', async () => {
  const { screen } = await openPointsForm();
  screen.type(keys.tab, keys.tab, keys.paste(huge.repeat(10)));
  await screen.sees('最多 200,000 个字符');
  screen.type(keys.paste(huge), huge.slice(0, 50_000), '末尾!', keys.backspace, '。');
  await screen.sees('长x末尾。');
});

test('an Esc asks before it undoes what was typed into a field of a settings screen', async () => {
  const screen = openConsole(await openDesk(), { route: 'Odds' });
  await screen.sees('单注最低');
  screen.type('1.777');
  await screen.sees('1.777');
  await screen.escape();
  await screen.sees('放弃未保存');
  screen.type('n', '7');
  await screen.sees('1.7777');
  await screen.escape();
  await screen.confirm();
  await screen.seesNo(/1\.777|未保存/);
});
