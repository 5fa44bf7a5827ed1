import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readPayouts } from '../../src/operations/money/files/payouts.ts';
import { readTargets } from '../../src/operations/money/files/targets.ts';
import { sendPoints } from '../../src/operations/money/payments.ts';
import { openDesk } from '../support/desk.js';
import { outcomes } from './support.js';
import { savedAs, struckOldWorkbook, workbook } from './workbook.js';

const read = async (content, columns) =>
  (await readPayouts(Buffer.from(content), { remark: sendPoints.form.fields.remark, columns })).payments.map(
    ({ user, amount, remark }) => [user, amount.plain(), remark],
  );

const head = ['userId', 'amount'];
const plain = 'userId,amount,remark\n10011,2300.4,奖\n10012,66,"a,b"\n';
const cells = [
  ['用户ID', '金额', '备注'],
  [10011, 2300.4, '奖'],
  [10012, 66, 'a,b'],
];
const page = (row, style = '') =>
  `<html><style>${style}</style><table><tr><th>userId</th><th>amount</th></tr><tr><td>10011</td><td>5</td></tr>${row}</table>`;
const gb18030 = Buffer.concat([
  Buffer.from('userId,amount,remark\r\n10011,2300.4,'),
  Buffer.from('bdb1', 'hex'),
  Buffer.from('\r\n10012,66,"a,b"'),
]);

test.each([
  ['plain', plain],
  ['with a byte-order mark and CR line ends', `\ufeff${plain.replaceAll('\n', '\r')}`],
  ['UTF-16', Buffer.from(`\ufeff${plain}`, 'utf16le')],
  ['unmarked big-endian UTF-16', Buffer.from(plain, 'utf16le').swap16()],
  ['GB18030', gb18030],
  ['GB18030 whose first Chinese comes late', Buffer.concat([Buffer.from(`#${' '.repeat(400_000)}\n`), gb18030])],
  ['guarded with backticks', 'userId,amount,remark\n`10011,`2300.4,奖\n`10012,`66,"a,b"'],
  ['a balance beside the amount', 'userId,amount,balance,remark\n10011,2300.4,1,奖\n10012,66,980,"a,b"'],
  ['a balance alone', '序号,userId,balance,remark\n1,10011,2300.4,奖\n2,10012,66,"a,b"'],
  ['tabs and Chinese headers', '玩家ID\t金额（元）\t备注\n10011\t2,300.40\t奖\n10012\t66\ta,b\n'],
  ['semicolons and decimal commas', 'sep=;\nUSER_ID;AMOUNT;Note\n10011;2.300,40;奖\n10012;66,00;a,b'],
  ['full-width', '用户ID，金额，备注\n１００１１，２３００．４，奖\n10012，66元，a,b'],
  [
    'a title, extra columns, blanks and totals',
    '一月名单,,,\n\n序号,备注,金额,ID\n1,奖,"¥2,300.40",10011\n,,,\n2,"a,b",66,10012\n合计,,2366.40,\n',
  ],
  ['JSON', '[{"userId":10011,"amount":2300.4,"remark":"奖"},{"userId":"10012","amount":"66","remark":"a,b"}]'],
  ['NDJSON', '{"userId":10011,"amount":2300.4,"remark":"奖"}\n\n{"userId":10012,"amount":66,"remark":"a,b"}\n'],
  ['the old binary xls', savedAs('xls', cells)],
  ['XML named xls', savedAs('xlml', cells)],
  [
    'a web page with its header in a table of its own',
    `<TABLE><TR><TH>用户ID</TH><TH>&#37329;&#x989d;</TH><TH>备注</TH></TR></TABLE>
    <table><tr><td>10011&nbsp;</td><td><b>2,300.40</b></td><td>奖</td></tr><tr><td>10012</td><td>66</td><td>a,b</td></tr></table>`,
  ],
  [
    'xlsx',
    workbook([
      ['名单'],
      ['用户ID', '金额', '备注'],
      [{ number: '10011' }, { number: '2300.400000000023', format: '#,##0.00' }, '奖'],
      ['10012', { number: '66' }, 'a,b'],
    ]),
  ],
])('a payout file: %s', async (_name, content) => {
  expect(await read(content)).toEqual([
    ['10011', '2300.40', '奖'],
    ['10012', '66.00', 'a,b'],
  ]);
});

test.each([
  ['an unquoted grouped amount', 'userId,amount,remark\n10011,2,300.40', 'line 2: 2,300.40 can be read two ways'],
  ['a comma that may be a decimal one', 'userId;amount\n10011;2,300', 'line 2: The amount 2,300 can be read two ways'],
  ['a wrong total', 'userId,amount\n10011,5\nTotal,6', 'line 3: The total says 6.00'],
  ['no header', '10011,5', 'No header row'],
  ['two amount columns', 'userId,amount,金额\n10011,5,6', 'More than one column'],
  ['an open quote', 'userId,amount,remark\n10011,5,"x\n10012,6,y', 'line 2: A quote'],
  [
    'an id that a spreadsheet rounded',
    workbook([
      ['userId', 'amount'],
      [{ number: '9007199254740990' }, '5'],
    ]),
    'scientific notation',
  ],
  ['too many rows', `userId,amount\n${'1,1\n'.repeat(100_200)}`, '100,000 rows'],
  [
    'a workbook that unpacks too large',
    zipSync({ 'xl/workbook.xml': new Uint8Array(21 * 2 ** 20) }),
    '20 MB when unpacked',
  ],
  ['a figure beside a balance', 'userId,周奖,balance\n10011,5,9000', '--columns amount=周奖'],
  ['a bonus beside an amount', '用户ID,金额,奖励\n10011,9000,5', '--columns amount=奖励'],
  ['a row number that may be the player', 'ID,玩家,金额\n1,10011,5', '--columns user=玩家'],
  ['a unit in the header', '用户ID,金额（千元）\n10011,5', 'line 1: 金额（千元） is in "千元"'],
  ['a unit that may be cents', '用户ID,金额(分)\n10011,500', 'The unit of 金额(分) is unclear'],
  ['a unit in the title', '名单 单位：万元\n用户ID,金额\n10011,5', 'is in "万元"'],
  ['a unit in a column', 'userId,amount,currency\n10011,5,USDT', 'line 2: amount is in "USDT"'],
  ['half an amount under another header', 'userId,amount,昵称\n10011,3,500', '3,500 can be read two ways'],
  ['a row of errors', 'userId,amount\n10011,5\n#REF!,', 'line 3'],
  ['a hidden row', workbook([head, [10011, 5], { hidden: true, cells: [10012, 6] }]), 'line 3: This row is hidden'],
  ['a hidden amount', workbook([head, [10011, 5]], { hiddenColumn: 2 }), 'The column amount is hidden'],
  [
    'a list on a hidden sheet',
    workbook(
      [
        ['账号', '奖励'],
        [10011, 5],
      ],
      { hiddenSheet: [head, [10012, 6]] },
    ),
    'The file has: 账号, 奖励',
  ],
  [
    'formulas without values',
    workbook([head, [10011, 5], [{ formula: 'A2+1' }, { formula: 'B2' }]]),
    'line 3: The formula has no value',
  ],
  ['error cells', workbook([head, [{ error: '#N/A' }, { error: '#N/A' }]]), 'line 2: The cell holds the error #N/A'],
  ['a format that rounds', workbook([head, [10011, { number: '5.4', format: '0' }]]), 'shows "5" but holds 5.4'],
  ['a value in the last cell', workbook([head, [10011, 5]], { stray: 'XFD1048576' }), 'line 1048576'],
  ['a PDF', '%PDF-1.7', 'This is a PDF'],
  ['bytes that are no text', Buffer.from('ff81ff30ff', 'hex'), 'not UTF-8'],
  ['a closing Ctrl-Z', 'userId,amount\n10011,5\x1a', 'not UTF-8'],
  ['zeros where its end was lost', `${plain.repeat(20)}10013,5\0\0`, 'not UTF-8'],
  ['a broken xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'The workbook cannot be read'],
  ['a zip', zipSync({ 'list.csv': Buffer.from(plain) }), 'unpack it first'],
  [
    'a struck row',
    workbook([head, [10011, 5], [{ number: 10012, format: 'struck' }, 6]]),
    /^line 3: This row is struck/,
  ],
  ['a struck row in the old xls', struckOldWorkbook(cells), 'line 3: This row is struck'],
  [
    'a struck row in XML',
    String(savedAs('xlml', cells)).replace(/<Style ss:ID="s\d+">/g, '$&<Font ss:StrikeThrough="1"/>'),
    'line 3: This row is struck',
  ],
  ['a struck cell of a web page', page('<tr><td><s>10012</s></td><td>6</td></tr>'), /^line 3: This row is struck/],
  [
    'a row struck by its class',
    page('<tr class=x7><td>10012</td><td>6</td></tr>', '.x6{color:red}.x7{text-decoration:line-through}'),
    /^line 3: This row is struck/,
  ],
  [
    'a hidden row of a web page',
    page('<tr style="display:none"><td>10012</td><td>6</td></tr>'),
    'line 3: This row is hidden',
  ],
])('refused: %s', async (_name, content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('every bad row is named with its line and cause, and nothing is sent', async () => {
  const desk = await openDesk();
  const stdin = 'userId,amount,remark\n10001,1,"two\nlines"\n10002,0,\n\nabc,2,\n10004,3.141,\n';
  const { code, stderr } = await desk.run('points send --file - --key k --yes --lang en', { stdin });
  expect(code).toBe(2);
  expect(stderr).toMatch(/^line 4: .*above zero.*\nline 6: .*digits.*\nline 7: .*two decimals/);
  const large = join(desk.folder, 'large.csv');
  writeFileSync(large, '');
  truncateSync(large, 21 * 2 ** 20);
  expect(await desk.run(`points send --file ${large} --key k --yes`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('20 MB'),
  });
  expect(desk.posts()).toEqual([]);
});

test.each(['881\r\n\r\n882\r\n', '881 882', '881，882', '[881,"882"]', '已核实\n订单号,经手\n881,甲\n882,乙'])(
  'an id list: %j',
  async (content) => {
    expect((await readTargets(Buffer.from(content), { isStream: true })).targets.map(({ id }) => id)).toEqual([
      '881',
      '882',
    ]);
  },
);

test('--columns says which column is which', async () => {
  const content = '账号,奖金,balance,备注\n10011,5,9000,私下的话';
  expect(await read(content, 'user=账号,amount=奖金,remark=')).toEqual([['10011', '5.00', '']]);
  expect(await read('"账号","奖金, 实发(元)"\n"10011","5"', 'user=账号,amount=奖金, 实发(元)')).toEqual([
    ['10011', '5.00', ''],
  ]);
  await expect(read(content, 'user=账号,remark=说明')).rejects.toThrow('No column is headed 说明; there are: 账号');
  await expect(read(content, 'sum=奖金')).rejects.toThrow('one of user, amount, remark');
  await expect(read('用户ID,金额(万)\n10011,5', 'amount=金额(万)')).rejects.toThrow('not in yuan');
});

test.each([
  ['a second column without a header', '881,500\n882,600', 'just one id'],
  ['one line of figures', '881,500', 'just one id'],
  ['an error for an id', '订单号\n881\n#名称?', 'line 3'],
  ['an id above the header', '880\n订单号\n881', 'line 1: This row stands above the header'],
  ['money that did not come', '订单号,是否到账\n881,是\n882,否', 'line 3: 是否到账 is "否"'],
  ['money that nobody has ticked', 'id,Paid\n881,yes\n882,', 'line 3: Paid is ""'],
  ['a remark that it did not come', '订单号,备注\n881,还没到账', 'line 2: 备注 is "还没到账"'],
])('an id list with %s is refused', async (_name, content, cause) => {
  await expect(readTargets(Buffer.from(content))).rejects.toThrow(cause);
});

test('an order is approved only for the amount that came, and can be cancelled when none did', async () => {
  const desk = await openDesk();
  const [short, whole] = [desk.topUp(10001, 500), desk.topUp(10002, 500)];
  const run = (verb, stdin) => desk.run(`orders ${verb} --kind up --stdin --yes --json`, { stdin });
  const approved = await run('approve', `订单号,金额,实收金额\n${short},500,50\n${whole},500,500`);
  expect(outcomes(approved)).toEqual(['refused', 'done']);
  expect(outcomes(await run('cancel --reason 未到账', `订单号,已到账\n${short},否`))).toEqual(['done']);
});
