import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readPayouts } from '../../src/operations/files/payouts.ts';
import { readTargets } from '../../src/operations/files/targets.ts';
import { sendPoints } from '../../src/operations/payments.ts';
import { openDesk } from '../support/desk.js';

const read = async (content, columns) =>
  (await readPayouts(Buffer.from(content), { remark: sendPoints.form.fields.remark, columns })).payments.map(
    ({ user, amount, remark }) => [user, amount.plain(), remark],
  );

function workbook(rows) {
  const cell = (value, x, y) => {
    const at = `r="${'ABCD'[x]}${y + 1}"`;
    return value.number ? `<c ${at}><v>${value.number}</v></c>` : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const sheet = rows
    .map((cells, y) => `<row r="${y + 1}">${cells.map((value, x) => cell(value, x, y)).join('')}</row>`)
    .join('');
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return zipSync({
    'xl/workbook.xml': strToU8(
      `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${relations}"><sheets><sheet name="a" sheetId="1" r:id="r1"/></sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="r1" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': strToU8(`<worksheet><sheetData>${sheet}</sheetData></worksheet>`),
  });
}

const plain = 'userId,amount,remark\n10011,2300.4,奖\n10012,66,"a,b"\n';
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
  ['tabs and Chinese headers', '玩家ID\t金额（元）\t备注\n10011\t2,300.40\t奖\n10012\t66\ta,b\n'],
  ['semicolons and decimal commas', 'sep=;\nUSER_ID;AMOUNT;Note\n10011;2.300,40;奖\n10012;66,00;a,b'],
  ['full-width', '用户ID，金额，备注\n１００１１，２３００．４，奖\n10012，66元，a,b'],
  [
    'a title, extra columns, blanks and totals',
    '一月名单,,,\n\n序号,备注,金额,ID\n1,奖,"¥2,300.40",10011\n,,,\n2,"a,b",66,10012\n合计,,2366.40,\n',
  ],
  ['JSON', '[{"userId":10011,"amount":2300.4,"remark":"奖"},{"userId":"10012","amount":"66","remark":"a,b"}]'],
  ['NDJSON', '{"userId":10011,"amount":2300.4,"remark":"奖"}\n\n{"userId":10012,"amount":66,"remark":"a,b"}\n'],
  [
    'xlsx',
    workbook([
      ['名单'],
      ['用户ID', '金额', '备注'],
      [{ number: '10011' }, { number: '2300.4000000000001' }, '奖'],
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
  ['a workbook that unpacks too large', zipSync({ 'xl/a.xml': new Uint8Array(21 * 2 ** 20) }), '20 MB when unpacked'],
  ['the old xls format', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old xls'],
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

test('without a header, a second column is not taken for ids', async () => {
  await expect(readTargets(Buffer.from('881,500\n882,600'))).rejects.toThrow('just one id');
});
