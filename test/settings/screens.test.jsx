import { expect, onTestFinished, test, vi } from 'vitest';
import { keys, openConsole } from '../support/console.jsx';
import { faults, openDesk } from '../support/desk.js';
import { fileWith, pngFile, rulesOf, sentPaths, setRules, setSetting, setting, writes } from './support.js';

async function open(route, ready, prepare) {
  const desk = await openDesk();
  prepare?.(desk);
  const screen = openConsole(desk, { route, columns: 80, rows: 24 });
  await screen.sees(ready);
  return { desk, screen, find: (label) => screen.type('/', label, keys.enter) };
}

test("an edit is marked, leaving asks, and saving keeps a colleague's other change", async () => {
  const { desk, screen, find } = await open('GeneralSetting', '最低投注');
  find('最低投注');
  screen.type('25', keys.enter);
  await screen.sees(/\*1 项未保存[\s\S]*\*25/);
  screen.type('q');
  await screen.sees('放弃未保存的修改');
  setSetting(desk, 'talk_limit', '777');
  screen.type('n', 's');
  await screen.sees('最低投注: 10 → 25');
  await screen.confirm();
  await screen.sees('777');
  await screen.seesNo('未保存');
  expect(setting(desk, 'buy_min').value).toBe('25');
});

test('a clash stops the save even after a reload, and a second save overwrites knowingly', async () => {
  const { desk, screen, find } = await open('GeneralSetting', '最低投注');
  find('最低投注');
  screen.type('25', keys.enter);
  await screen.sees('*25');
  setSetting(desk, 'buy_min', '15');
  screen.type('r');
  await screen.sees('原值 15');
  screen.type('s');
  await screen.sees('已被他人改为 15');
  expect(writes(desk)).toEqual([]);
  screen.type('s');
  await screen.sees('15 → 25');
});

test('a play switch saves at once, and goes back when that fails', async () => {
  const { desk, screen } = await open('PlaySetting', '台湾28');
  desk.sandbox.faults.add(/set-play-bool/, faults.refuse('不行'));
  screen.type('j', ' ');
  await screen.sees(/台湾28 +● 开[\s\S]*操作失败!.*不行/);
  screen.type(' ');
  await screen.sees(/台湾28 +○ 关[\s\S]*保存成功/);
  expect(rulesOf(desk, 1).isOpenTW28).toBe(false);
});

test('odds go first; when the play then fails, the screen says so and keeps that edit', async () => {
  const { desk, screen, find } = await open('PlaySetting', '台湾28');
  find('单期总限额');
  screen.type('50000', keys.enter);
  find('大 赔率');
  screen.type('2', keys.enter, 's');
  desk.sandbox.faults.add(/updateing-play-info/, faults.refuse('不行'));
  await screen.confirm();
  await screen.sees('完成 1，被拒 1');
  screen.type(keys.enter);
  await screen.sees(/\*1 项未保存[\s\S]*赔率限额保存成功; 玩法 1.7 · 规则/);
  screen.type('s');
  await screen.confirm();
  await screen.sees('玩法保存成功');
  expect(sentPaths(desk)).toEqual(['updateing-play-odds-info', 'updateing-play-info', 'updateing-play-info']);
});

test('a note is edited in place, with a size and an image, and the rest of its markup stays', async () => {
  const markup = '<P data-x=1>甲&nbsp;</P><p>乙</p>';
  const { desk, screen, find } = await open('PlaySetting', '台湾28', (made) =>
    setRules(made, 1, { oddsRemark: markup }),
  );
  find('赔率说明');
  screen.type(keys.enter, '丙', keys.ctrl('y'), '18', keys.enter);
  await screen.sees('[18px]乙丙');
  screen.type(keys.ctrl('g'), keys.paste(pngFile(desk)), keys.enter, keys.enter, 's');
  await screen.confirm();
  await screen.sees('保存成功');
  const link = desk.sandbox.url + desk.db.get('SELECT path FROM uploads').path;
  expect(rulesOf(desk, 1).oddsRemark).toBe(
    `<P data-x=1>甲&nbsp;</P><p><span style="font-size: 18px;">乙丙<img src="${link}"></span></p>`,
  );
});

test("a note goes out to the operator's editor and comes back", async () => {
  const { desk, screen, find } = await open('PlaySetting', '台湾28');
  const script = fileWith(desk, 'edit.cjs', "require('fs').appendFileSync(process.argv[2], '<p>外部</p>\\n')");
  vi.stubEnv('VISUAL', `"${process.execPath}" "${script}"`);
  onTestFinished(() => vi.unstubAllEnvs());
  find('回红说明');
  screen.type(keys.enter, keys.ctrl('o'));
  await screen.sees('┃ 外部');
});

test('odds keep to their limits, and an unchanged save says so', async () => {
  const { desk, screen } = await open('Odds', '单注最低');
  screen.type('s');
  await screen.sees('未更改数据');
  screen.type('9', keys.enter, 's');
  await screen.sees('不能大于 3');
  screen.type(']');
  await screen.confirm();
  await screen.sees('[台湾]');
  expect(writes(desk)).toEqual([]);
});

test('an account form completes a path, asks before leaving and outlives a refusal', async () => {
  const { desk, screen } = await open('AccountNumber', '支付宝一号');
  const path = pngFile(desk, 'qr.png');
  screen.type('e', '号', keys.tab.repeat(6), keys.paste(path.slice(0, -5)), keys.tab);
  await screen.sees('qr.png');
  await screen.escape();
  await screen.sees('2 项修改将丢失');
  desk.sandbox.faults.add(/pay-no-info-update/, faults.refuse('不行'));
  screen.type('n', keys.enter);
  await screen.sees('支付宝一号 → 支付宝一号号');
  await screen.confirm();
  await screen.sees(/支付宝一号号[\s\S]*不行/);
  screen.type(keys.enter);
  await screen.confirm();
  await screen.sees('保存成功');
  expect(desk.db.get('SELECT * FROM pay_accounts')).toMatchObject({
    title: '支付宝一号号',
    qrCode: expect.stringMatching(/^\/uploads/),
  });
  screen.type('v');
  await screen.sees('您确认要切换开关状态吗？');
});

test('a secret is never drawn', async () => {
  const { desk, screen, find } = await open('SystemSetting', '应用密钥');
  find('应用密钥');
  screen.type(keys.enter, 'fresh-9f3', keys.enter, 's');
  await screen.confirm();
  await screen.sees('保存成功');
  expect(setting(desk, 'app_secret').value).toBe('fresh-9f3');
  expect(screen.bytes()).not.toMatch(/fresh|sandbox-a/);
});

test('a question is locked while shown, and its toggle saves at once', async () => {
  const { desk, screen } = await open('CustomerServiceManage', '怎么上分');
  screen.type(keys.tab, 'e');
  await screen.sees('请先关闭');
  screen.type('t');
  await screen.sees(/关闭 +怎么上分/);
  screen.type('e', keys.tab, '\n第二行', keys.enter);
  await screen.confirm();
  await expect.poll(() => desk.db.get('SELECT reply FROM questions').reply).toMatch(/。\n第二行$/);
});

test("initialising the robots needs the profile's name", async () => {
  const { desk, screen } = await open('Robot', '平台机器人');
  screen.type('i');
  await screen.sees('输入配置名 default');
  screen.type('default', keys.enter);
  await screen.sees('操作成功');
  expect(sentPaths(desk)).toEqual(['init-robot-info-by-admin']);
});
