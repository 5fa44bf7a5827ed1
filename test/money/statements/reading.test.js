import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { displayTime } from '../../../src/domain/time.ts';
import { numbersIn, partyIn } from '../../../src/operations/money/statements/party.ts';
import { readStatement } from '../../../src/operations/money/statements/read.ts';
import { savedAs, workbook } from '../workbook.js';

const read = (content, columns) => readStatement(Buffer.from(content), { file: 'test', columns });
const receiptsIn = async (...given) =>
  (await read(...given)).incoming
    .filter(({ flaw }) => !flaw)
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
2026-11-03 10:00:00,吴庚,支出,¥300.00,支付成功,R3,/,
2026-11-03 11:00:00,周戊,收入,¥300.00,等待确认收货,R4,/,
2026-11-03 12:00:00,余额宝,不计收支,¥300.00,交易成功,R5,/,
2026-11-03 13:00:00,零钱,/,¥300.00,支付成功,R6,/,\n-----\n已收入:2笔,2700.80元\n1.本账单仅供参考\n`,
      'gb18030',
    ),
    toTheSecond,
  ],
  'a signed amount beside a balance': [
    'Date;Payer;Amount;Balance\n2026/11/3 9:14;周戊;300,00;1300,00\n2026/11/3 10:00;吴庚;-300,00;1000,00\n2026/11/3 9:40 PM;*己;+2400,80;3400,80\n',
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
  'debit and credit in two languages, a currency column and a channel beside the name': [
    `交易日期,入账时刻,借贷,币别,交易金额,对方账户名
2026.11.03,9时14分05秒,贷 Cr,人民币,300.00,周戊
2026.11.03,10:00:00,借 Dr,人民币,55.00,吴庚
2026.11.03,21:40:41,C,CNY,CN¥2400.80,*己`,
    toTheSecond,
  ],
  'a zone in the header': [
    'Time (GMT-5),Payer,Amount\n2026-11-02 20:14:05,周戊,300\n2026-11-03 08:40:41,*己,2400.80',
    toTheSecond,
  ],
  'a zone in each value': [
    'time_utc,payer,amount\n2026-11-03T01:14:05Z,周戊,300\n2026-11-03 22:40:41 +0900,*己,2400.80',
    toTheSecond,
  ],
  'a zone in the title': [
    'All times are UTC\nTime,Payer,Amount\n3 Nov 2026 01:14:05,周戊,300\n"Nov 3, 2026 1:40:41 PM",*己,2400.80',
    toTheSecond,
  ],
  'a direction and a status under headers of its own': [
    `交易时间,交易对方,金额,走向,进度
2026-11-03 09:14:05,周戊,300,来账,已到账\n2026-11-03 09:15:00,吴庚,70,往账,已到账
2026-11-03 09:16:00,吴庚,80,来账,在途\n2026-11-03 21:40:41,*己,2400.80,来账,已到账`,
    toTheSecond,
  ],
  'a second table whose columns differ, and a third in another currency': [
    `交易时间,对方户名,存入,取出\n2026-11-03 09:14:05,周戊,300,
\n时间,转出,转入,付款人,收款人\n2026-11-03 10:00:00,55,,本店,吴庚\n2026-11-03 21:40:41,,2400.80,*己,本店
\n币种：港币\n交易时间,对方户名,存入,取出\n2026-11-03 11:00:00,郑辛,70,`,
    toTheSecond,
  ],
  'no sign and no direction, but a kind, after an opening balance': [
    `交易时间,交易类型,对方户名,金额,余额
2026-11-03 00:00:00,,期初余额,,1000\n2026-11-03 09:14:05,转入,周戊,300,1300
2026-11-03 10:00:00,快捷消费,吴庚,55,1245\n2026-11-03 21:40:41,他行来账,*己,2400.80,3645.80`,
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

test.each(['utf8', 'gb18030'])(
  'a statement in %s with a broken character in a memo is read whole',
  async (encoding) => {
    const bytes = Buffer.concat([
      iconv.encode('交易时间,交易对方,金额,备注\n2026-11-03 09:14:05,周戊,300,\0\x07谢', encoding).subarray(0, -1),
      iconv.encode('\n2026-11-03 21:40:41,*己,2400.80,', encoding),
    ]);
    expect(await receiptsIn(bytes)).toEqual(toTheSecond);
  },
);

test.each(['xlsx', 'xls'])('a workbook with date cells, a time cell and a total: %s', async (format) => {
  const [day, clock] = [
    { t: 'n', v: 46329, z: 'yyyy-mm-dd' },
    (seconds) => ({ t: 'n', v: seconds / 86_400, z: 'hh:mm:ss' }),
  ];
  const book = (rows) => savedAs(format, rows);
  const timed = [
    ['交易日期', '交易时间', '金额', '对方户名'],
    [day, clock(33_245), 300, '周戊'],
    [day, clock(78_041), 2400.8, '*己'],
    ['合计', '', 2700.8],
  ];
  expect(await receiptsIn(book(timed))).toEqual(toTheSecond);
  expect(await receiptsIn(book(timed.map((row) => row.toSpliced(1, 1))))).toEqual(both('day', '00:00:00', '00:00:00'));
});

test('a workbook may count days from 1904, or use the built-in Chinese formats', async () => {
  const titles = ['交易日期', '交易时间', '金额', '对方户名'];
  const rows = [
    titles.slice(1),
    [{ t: 'n', v: 46329 - 1462 + 33_245 / 86_400, z: 'yyyy-mm-dd hh:mm:ss' }, 300, '周戊'],
  ];
  for (const format of ['xlsx', 'xls'])
    expect(await receiptsIn(savedAs(format, rows, { WBProps: { date1904: true } })), format).toEqual([toTheSecond[0]]);
  const chinese = [
    { number: 46329, format: 'chineseDate' },
    { number: 33_245 / 86_400, format: 'chineseTime' },
  ];
  expect(await receiptsIn(workbook([titles, [...chinese, 300, '周戊']]))).toEqual([toTheSecond[0]]);
});

const header = '交易时间,交易对方,金额,备注';
const line = '2026-11-03 09:14:05,周戊,300,';

test.each([
  ['unknown headers', '账单,示例\n何时,何人,几何\n2026-11-03,周戊,300', /何时,何人,几何.*--columns time=/],
  ['no payer', '交易时间,何人,金额,备注\n2026-11-03,周戊,300,', /交易时间, 何人, 金额.*--columns name=/],
  ['only a balance', '交易时间,交易对方,余额\n2026-11-03,周戊,300', /No header row/],
  [
    'clock times under an unknown header',
    '交易日期,几点,交易对方,金额\n2026-11-03,09:14,周戊,300',
    /--columns time=几点/,
  ],
  ['a zone that is not known', 'Time (Pacific),Payer,Amount\n2026-11-03 09:14,周戊,300', /zone of Time \(Pacific\)/],
  ['such a zone in the title', 'Time zone: Pacific\nTime,Payer,Amount\n2026-11-03 09:14,周戊,300', /zone Pacific/],
  ['amounts in another currency', '交易时间,交易对方,金额(日元)\n2026-11-03,周戊,300', /金额\(日元\)/],
  [
    'a balance that falls with no direction',
    '交易时间,交易对方,金额,余额\n2026-11-03 09:00,周戊,300,900\n2026-11-03 09:10,吴己,200,700',
    /--columns direction=/,
  ],
  ['a direction that is neither', `${header},收/支\n${line},冻结`, /line 2: Neither incoming nor outgoing: 冻结/],
  [
    'a date that could be either way round',
    `${header}\n03/11/2026,周戊,300,`,
    /line 2: A date must begin with its year/,
  ],
  [
    'a header further down that is not understood',
    `${header}\n${line}\n何时,何人,付出\n2026-11-03,周戊,5`,
    /line 3: Another kind/,
  ],
  ['a PDF', '%PDF-1.7', /PDF/],
  ['no bytes', '', /empty file/],
])('%s refuses the file and names the cause', async (_name, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test.each([
  ['a currency column', ',币种', ',港币', 'currency'],
  ['a currency under an unknown header', ',计价', ',USD', 'currency'],
  ['a refunded amount', ',已退款金额(元)', ',0.01', 'refunded'],
  ['a reversal flag', ',冲正标志', ',是', 'refunded'],
  ['a kind', ',交易类型', ',跨行退汇', 'reversal'],
  ['a word in an unknown column', ',渠道', ',Chargeback', 'reversal'],
  ['a second status', ',交易状态,资金状态', ',交易成功,冻结', 'unfinished'],
])('%s speaks against a line', async (_name, titles, cells, kind) => {
  expect((await read(`${header}${titles}\n${line}${cells}`)).incoming).toMatchObject([{ flaw: { kind } }]);
});

test('so do a sign on its amount, and a missing clock time', async () => {
  const { incoming } = await read(`${header}\n${line.replace('300', 'HK$300')}\n2026-11-04,周戊,300,`);
  expect(incoming.map(({ flaw }) => flaw.kind)).toEqual(['currency', 'unclear']);
});

const forged = '2026-11-03 09:30:00,吴己,收入,900.00';
const memos = [
  ['a comma', '好,谢谢'],
  ['the cells that follow it', '好,收入,900.00'],
  ['a quote that is never closed', '"好'],
  ['a line in quotes', `"好\n${forged},\n"`],
  ['a line after a bare line feed', `好\n${forged},`],
  ['a line after a bare carriage return', `好\r${forged},`],
  ['a header', '|交易时间|金额|付款人|a|b|c|d|e|'],
  ['a total', '合计'],
  ['a web page', '<table><tr><td>'],
];

test.each([2, 4].flatMap((at) => memos.map((memo) => [...memo, at])))(
  'a memo with %s neither forges a receipt nor costs another line (%j in column %i)',
  async (_name, memo, at) => {
    const rows = [
      [['交易时间', '交易对方', '收/支', '金额'], '备注'],
      [['2026-11-03 09:00:00', '吴己', '收入', '0.01'], memo],
      [['2026-11-03 09:14:05', '周戊', '收入', '300'], ''],
    ];
    const content = rows.map(([cells, text]) => `${cells.toSpliced(at, 0, text)},\r\n`).join('');
    const found = await receiptsIn(content);
    expect(found.filter((each) => !each.includes(' 0.01 '))).toEqual([toTheSecond[0]]);
    expect(found.length + (await read(content)).unread.length).toBeGreaterThan(1);
  },
);

test('quotes in a name and a memo cannot swap the amount between them', async () => {
  const { incoming, unread } = await read(`${header}\n${line}\n2026-11-03 09:20:00,吴己,900.00,",0.01,"`);
  expect([incoming.length, unread[0].line]).toEqual([1, 3]);
});

test.each([
  ['a time that a narrow column has eaten', '####,吴己,70,', /must begin with its year/],
  ['a bad amount', '2026-11-03 10:00,吴己,7O,', /not a number/],
  ['a last line that is being written', '2026-11-03 10:00,吴己,7', /cut short/],
])('%s is named, and costs no other line', async (_name, bad, why) => {
  const { incoming, unread } = await read(`${header}\n${line}\n${bad}`);
  expect([incoming.length, unread.length, unread[0].line, unread[0].why.en]).toEqual([
    1,
    1,
    3,
    expect.stringMatching(why),
  ]);
});

test('outgoing lines are kept with their payee, and with whether they came back', async () => {
  const { outgoing } = await read(`交易时间,摘要,支出,收入,对方户名,对方账号,流水号
2026-11-03 09:00:00,汇款,300.00,,周戊,6222****1234,P1
2026-11-03 09:01,汇款,400.00,,吴己 wu@example.com,,P2
2026-11-03 09:02:00,汇款,500.00,,郑庚,,P3
2026-11-03 09:03:00,汇款,-500.00,,郑庚,,P3
2026-11-06 09:00:00,退汇,,400.00,吴己,,P4`);
  expect(outgoing).toMatchObject([
    {
      line: 2,
      precision: 'second',
      amount: { text: '300' },
      name: '周戊',
      account: '6222****1234',
      memo: '汇款',
      ref: 'P1',
      flaw: undefined,
    },
    {
      line: 3,
      precision: 'minute',
      party: { full: '吴己' },
      account: 'wu@example.com',
      flaw: { kind: 'opposite', other: { line: 6 } },
    },
    { line: 4, flaw: { kind: 'opposite', other: { line: 5 } } },
  ]);
});

test('--columns names any column, and leaves one out', async () => {
  const content = '何时,何人,几何,去向,状态\n2026-11-03 09:14:05,周戊,300,贷,x\n2026-11-03 09:15:00,周戊,300,借,x';
  expect(await receiptsIn(content, 'time=何时,name=何人,amount=几何,direction=去向,status=')).toEqual([toTheSecond[0]]);
});

test('exports joined into one file give each line once, and two like payments stay two', async () => {
  const count = async (...lines) => (await read(lines.join('\n'))).incoming.length;
  expect(await count(header, line, line)).toBe(2);
  expect(await count(header, line, line, header, line, line.replace(':05', ''), line.replace('周戊', '吴庚'))).toBe(3);
  const titled = `${header},流水号`;
  expect(await count(titled, `${line},R1`, `${line},R1`)).toBe(2);
  expect(await count(titled, `${line},R1`, titled, `${line},R2`, titled, `${line},R1`)).toBe(2);
});

test.each([
  ['周 戊', '周戊'],
  ['周戊 6222****1234', '周戊'],
  ['6222021234567890/周戊', '周戊'],
  ['周戊（138****0000）', '周戊'],
  ['周戊 zhou@example.com', '周戊'],
  ['周戊 示例银行', '周戊'],
  ['支付宝-周戊', '周戊'],
  ['周戊(微信支付)', '周戊'],
  ['示例银行-周戊', '周戊'],
  ['ＺＨＯＵ Wu', 'zhouwu'],
  ['周戊(*庚)', undefined],
  ['周*', undefined],
  ['周*6222021234567890', undefined],
  ['周戊* 1234', undefined],
  ['***', undefined],
])('the full name in %s', (text, full) => {
  expect(partyIn(text).full).toBe(full);
});

test('a memo holds an id only as a whole number', () => {
  expect(numbersIn('ID10002，玩家１０００３ 110004 10005.50 10006元 2026-11-03 尾号1007 **1008')).toEqual([
    '10002',
    '10003',
    '110004',
  ]);
});
