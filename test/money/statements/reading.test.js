import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { displayTime } from '../../../src/domain/time.ts';
import { readStatement } from '../../../src/operations/money/statements/read.ts';
import { numbersIn, payerIn } from '../../../src/operations/money/statements/receipt.ts';

const read = (content, columns) => readStatement(Buffer.from(content), { file: 'test', columns });
const receiptsIn = async (...given) =>
  (await read(...given)).receipts
    .filter(({ unfinished }) => unfinished === undefined)
    .map(({ time, precision, amount, name }) => `${displayTime(time)} ${precision} ${amount.text} ${name}`);

const both = (precision, first, second) => [
  `2026-11-03 ${first} ${precision} 300 周戊`,
  `2026-11-03 ${second} ${precision} 2400.8 *己`,
];
const toTheSecond = both('second', '09:14:05', '21:40:41');

const shapes = {
  'a direction column, a title, padding and guards, in GB18030': [
    iconv.encode(
      `账单\n起始时间：[2026-11-03 00:00:00]\n-----\n交易时间,交易对方,收/支,金额(元),当前状态,交易单号,备注,
2026-11-03 21:40:41,*己   ,收入,¥2400.80,已存入零钱,\`R2,10007,
2026-11-03 09:14:05,周戊  ,收入,¥300.00,已收钱,R1\t,/,
2026-11-03 10:00:00,周戊,支出,¥300.00,支付成功,R3,/,
2026-11-03 11:00:00,周戊,收入,¥300.00,等待确认收货,R4,/,
2026-11-03 12:00:00,余额宝,不计收支,¥300.00,交易成功,R5,/,
2026-11-03 13:00:00,零钱,/,¥300.00,支付成功,R6,/,\n-----\n已收入:2笔,2700.80元\n1.本账单仅供参考\n`,
      'gb18030',
    ),
    toTheSecond,
  ],
  'a signed amount beside a balance': [
    'Date;Payer;Amount;Balance\n2026/11/3 9:14;周戊;300,00;1300,00\n2026/11/3 10:00;周戊;-300,00;1000,00\n2026/11/3 9:40 PM;*己;+2400,80;3400,80\n',
    both('minute', '09:14:00', '21:40:00'),
  ],
  'a pair of amounts, a date apart from a time that has lost its zero, a second header and totals': [
    `记账日期,交易时间,交易金额(收入),记账金额(收入),记账金额(支出),余额,对方户名
Date,Time,In,Booked in,Booked out,Balance,Name
20261103,91405,-,"300.00 \t",,"1,300.00",周戊
20261103,100000,-,0,300.00,"1,000.00",周戊
20261103,214041,-,"2,400.80",-,"3,400.80",*己\n\n合计,,,"2,700.80",300.00,,\n`,
    toTheSecond,
  ],
  'the whole time in one number': [
    '发生时间,收入金额（+元）,支出金额（-元）,对手信息\n20261103091405,300,0,周戊\n20261103214041,2400.80,,*己\n',
    toTheSecond,
  ],
  'dates alone': [
    '交易日期,收入,支出,对方户名\n2026年11月3日,300,,周戊\n2026-11-03,2400.80,,*己\n',
    both('day', '00:00:00', '00:00:00'),
  ],
};

test.each(Object.entries(shapes))('a statement with %s', async (_name, [content, expected]) => {
  expect(await receiptsIn(content)).toEqual(expected);
});

test('a workbook with date cells, a time cell and a total', async () => {
  const [day, clock] = [
    { t: 'n', v: 46329, z: 'yyyy-mm-dd' },
    (seconds) => ({ t: 'n', v: seconds / 86_400, z: 'hh:mm:ss' }),
  ];
  const book = (rows) => write(utils.book_new(utils.aoa_to_sheet(rows)), { type: 'buffer' });
  const timed = [
    ['交易日期', '交易时间', '金额', '对方户名'],
    [day, clock(33_245), 300, '周戊'],
    [day, clock(78_041), 2400.8, '*己'],
    ['合计', '', 2700.8],
  ];
  expect(await receiptsIn(book(timed))).toEqual(toTheSecond);
  expect(await receiptsIn(book(timed.map((row) => row.toSpliced(1, 1))))).toEqual(both('day', '00:00:00', '00:00:00'));
});

const header = '交易时间,交易对方,金额,备注';
const line = '2026-11-03 09:14:05,周戊,300,';

test.each([
  ['unknown headers', '账单,示例\n何时,何人,几何\n2026-11-03,周戊,300', /何时,何人,几何.*--columns time=/],
  ['no payer and no memo', '交易时间,何人,金额\n2026-11-03,周戊,300', /交易时间, 何人, 金额.*--columns name=/],
  ['only a balance', '交易时间,交易对方,余额\n2026-11-03,周戊,300', /No header row/],
  [
    'a direction under an unknown header',
    `${header},类别\n${line},收入\n${line},支出`,
    /类别.*--columns direction=类别/,
  ],
  ['a status under an unknown header', `${header},处理结果\n${line},已退回`, /--columns status=处理结果/],
  ['a direction that is neither', `${header},收/支\n${line},冻结`, /line 2: Neither incoming nor outgoing: 冻结/],
  [
    'a date that could be either way round',
    `${header}\n03/11/2026,周戊,300,`,
    /line 2: A date must begin with its year/,
  ],
  ['a time that a narrow column has eaten', `${header}\n${line}\n####,周戊,300,`, /line 3/],
  ['a bad amount', `${header}\n2026-11-03,周戊,3OO,`, /line 2: The amount is not a number/],
  ['a comma without quotes', `${header}\n2026-11-03,周戊,1,200.00,早`, /line 2: It has more cells/],
  ['a last line that is being written', `${header}\n${line}\n2026-11-03 09:20:00,周戊,30`, /line 3: It is cut short/],
  ['another currency', `${header},币种\n${line},USD`, /USD/],
  [
    'another layout joined on',
    `${header}\n${line}\n交易时间,金额,交易对方,备注\n2026-11-03,5,300,`,
    /line 3: Another kind of table/,
  ],
  ['a PDF', '%PDF-1.7', /PDF/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /xls/],
])('%s refuses the file and names the cause', async (_name, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('--columns names any column, and leaves one out', async () => {
  const content = '何时,何人,几何,去向,状态\n2026-11-03 09:14:05,周戊,300,贷,x\n2026-11-03 09:15:00,周戊,300,借,x';
  expect(await receiptsIn(content, 'time=何时,name=何人,amount=几何,direction=去向,status=')).toEqual([toTheSecond[0]]);
});

test('exports joined into one file give each line once, and two like payments stay two', async () => {
  const count = async (...lines) => (await read(lines.join('\n'))).receipts.length;
  expect(await count(header, line, line)).toBe(2);
  expect(await count(header, line, line, header, line, line.replace(':05', ''), line.replace('周戊', '吴庚'))).toBe(3);
  expect(await count(`${header},流水号`, `${line},R1`, `${line},R2`, `${line},R1`)).toBe(2);
  expect(await count(`${header},余额`, `${line},300`, `${line},600`, `${line},300`)).toBe(2);
});

test.each([
  ['周 戊', '周戊'],
  ['周戊 6222****1234', '周戊'],
  ['6222021234567890/周戊', '周戊'],
  ['周戊（138****0000）', '周戊'],
  ['周戊 zhou@example.com', '周戊'],
  ['周戊 示例银行', '周戊'],
  ['ＺＨＯＵ Wu', 'zhouwu'],
  ['周戊(*庚)', undefined],
  ['周*', undefined],
  ['周*6222021234567890', undefined],
  ['周戊* 1234', undefined],
  ['***', undefined],
])('the full name in %s', (text, full) => {
  expect(payerIn(text).full).toBe(full);
});

test('a memo holds an id only as a whole number', () => {
  expect(numbersIn('ID10002，玩家１０００３ 110004 10005.50 10006元 2026-11-03 尾号1007 **1008')).toEqual([
    '10002',
    '10003',
    '110004',
  ]);
});
