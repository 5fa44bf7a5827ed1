// Made-up days: what the players did, and the account as different exports show it.
import fc from 'fast-check';
import { displayTime } from '../../../src/domain/time.ts';

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const upTo = (max) => fc.noBias(fc.nat(max));

export const idOf = (player) => String(20001 + player);

/** Each is given the cells of a line that never came. */
const hostileMemos = [
  (cells) => `好,${cells}`,
  (cells) => `"好\n${cells}\n"`,
  (cells) => `好\r${cells}`,
  () => '"好',
  () => '好"',
  () => '|交易时间|金额|付款人|a|b|c|d|e|f|g|h|',
];

const tricks = ['reversed', 'refunded', 'returned', 'foreign', 'hostile', 'laterTwin', 'namesake', 'twoIds'];

const topUpIn = ({ names, minutes, amounts, kinds, looks }) =>
  fc.record({
    player: upTo(names.length - 1),
    amount: fc.noBias(fc.constantFrom(...amounts)),
    second: upTo(minutes * 60),
    /** From the order to its money. */
    delay: upTo(600).map((seconds) => seconds - 180),
    kind: weighted({ ...kinds, ...Object.fromEntries(tricks.map((trick) => [trick, 1])) }),
    look: weighted(looks),
    variant: upTo(11),
  });

const anExport = (minutes) =>
  fc.record({
    /** When it is read; it holds some part of what had come by then. */
    readAt: upTo(minutes),
    span: fc.tuple(upTo(100), upTo(100)),
    changes: fc.subarray(['noMemo', 'noSeconds', 'utc', 'bookingTime', 'nicknames', 'newestFirst', 'memoFirst']),
    ref: fc.constantFrom('own', 'other', 'row', 'same', 'none'),
    amounts: fc.constantFrom('direction', 'signed', 'pair'),
    account: fc.constantFrom('', '支付宝', 'alipay'),
  });

export const plainExport = { span: [0, 100], changes: [], ref: 'own', amounts: 'direction', account: '' };

const crowded = {
  names: ['周戊', '周戊', '吴戊', '吴己', '吴己', '郑庚', '郑小庚', '王辛', '冯壬', '陈癸', '褚甲', '卫乙'],
  minutes: 240,
  amounts: [100, 200, 500, 1000],
  kinds: { honest: 14, cashesOut: 1, unpaid: 3, repeated: 2, byHand: 2, points: 1 },
  looks: { name: 5, nameAndId: 2, maskAndId: 2, mask: 1 },
};

export const crowdedDay = fc.record({
  setting: fc.constant(crowded),
  topUps: fc.array(topUpIn(crowded), { minLength: 1, maxLength: 30, size: 'max' }),
  exports: fc.array(anExport(crowded.minutes), { maxLength: 4, size: 'max' }),
});

const [surnames, givenNames] = ['赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许', '春夏秋冬东南西北松竹梅兰山川江海云雨风雪'];
const ordinary = {
  // Four of the 400 have a namesake.
  names: Array.from(
    { length: 400 },
    (_, n) => `${surnames[(n % 398) % 20]}小${givenNames[Math.floor((n % 398) / 20)]}`,
  ),
  minutes: 1400,
  amounts: [50, 100, 200, 300, 500, 1000, 2000],
  kinds: { honest: 170, cashesOut: 6, unpaid: 6, repeated: 3, byHand: 5, points: 2 },
  looks: { name: 6, nameAndId: 2, maskAndId: 2 },
};

export const ordinaryDay = fc.record({
  setting: fc.constant(ordinary),
  topUps: fc.array(topUpIn(ordinary), { minLength: 200, maxLength: 200 }),
  exports: fc.constant([350, 700, 1050].map((readAt) => ({ ...plainExport, readAt }))),
});

/** Its orders, and the lines that it leaves. A line that `pays` is that player's money, and stays in the account. */
export function storyOf({ player, amount, second, delay, kind, look, variant }, index, { names }) {
  const order = { player, amount, minute: second / 60, kind };
  const unpaid = (later = 0) => ({ ...order, kind: 'unpaid', minute: order.minute + later });
  const line = {
    player,
    amount,
    name: /mask/.test(look) ? `*${names[player].at(-1)}` : names[player],
    minute: (second + delay) / 60,
    memo: /Id/.test(look) ? idOf(player) : '',
    givesId: /Id/.test(look),
    serial: index * 2,
  };
  const paid = { ...line, pays: true };
  const out = (later, what) => ({
    ...line,
    isOut: true,
    minute: line.minute + later,
    what,
    memo: '',
    serial: index * 2 + 1,
  });
  const other = names.findIndex((name, at) => at !== player && name === names[player]);
  const neighbour = (player + 1) % names.length;
  const stories = {
    unpaid: { orders: [order], lines: [] },
    repeated: { orders: [order, unpaid(12)], lines: [paid] },
    laterTwin: { orders: [unpaid(), { ...order, kind: 'byHand', minute: order.minute + 40 }], lines: [paid] },
    reversed: {
      orders: [order],
      lines: [line, { ...out(2, variant % 2 ? '冲正' : '转账'), ...(variant % 3 || { name: '' }) }],
    },
    refunded: {
      orders: [order],
      lines: [{ ...line, ...(variant % 2 ? { refund: amount } : { status: '已全额退款' }) }],
    },
    returned: { orders: [order], lines: [out(-200), { ...line, what: variant % 2 ? '退汇' : '转账' }] },
    foreign: { orders: [order], lines: [{ ...line, currency: '港币' }] },
    hostile: { orders: [order], lines: [{ ...line, amount: 0.01, forges: line, memoOf: hostileMemos[variant % 6] }] },
    namesake: { orders: [order], lines: other < 0 ? [] : [{ ...paid, player: other, memo: '' }] },
    twoIds: {
      orders: [order],
      lines: [{ ...paid, player: neighbour, name: '沈癸', memo: `给${idOf(neighbour)} 介绍人${idOf(player)}` }],
    },
    cashesOut: {
      orders: [{ ...order, kind: 'honest' }],
      lines: [paid, out(15)],
      withdrawal: { ...order, minute: line.minute + 10 },
    },
  };
  return stories[kind] ?? { orders: [order], lines: [paid] };
}

/** Its text, with nothing escaped, and the line that stands on each of its lines. `at` turns minutes into a time. */
export function exported(lines, { changes, ref, amounts }, at) {
  const has = (change) => changes.includes(change);
  const stamp = ({ minute }) =>
    displayTime(new Date(at(minute) + (has('bookingTime') ? 25_000 : 0) - (has('utc') ? 8 * 3_600_000 : 0)));
  const figure = ({ amount }) => amount.toFixed(2);
  const references = {
    own: (n) => `R${n + 1000}`,
    other: (n) => `B${9000 - n}`,
    row: (_, row) => row + 1,
    same: () => 'B17',
  };
  const columns = {
    [has('utc') ? '交易时间(UTC)' : '交易时间']: (line) => stamp(line).slice(0, has('noSeconds') ? 16 : 19),
    交易对方: ({ name, givesId }) => (has('nicknames') && givesId && name ? `昵称${name.at(-1)}` : name),
    ...(has('memoFirst') && { 备注: undefined }),
    ...{
      direction: { '收/支': ({ isOut }) => (isOut ? '支出' : '收入'), 金额: figure },
      signed: { 交易金额: (line) => `${line.isOut ? '-' : ''}${figure(line)}` },
      pair: { 存入: (line) => (line.isOut ? '' : figure(line)), 取出: (line) => (line.isOut ? figure(line) : '') },
    }[amounts],
    交易类型: ({ what = '转账' }) => what,
    币种: ({ currency = '人民币' }) => currency,
    交易状态: ({ status = '交易成功' }) => status,
    成功退款: ({ refund = 0 }) => refund.toFixed(2),
    ...(ref !== 'none' && { 流水号: ({ serial }, row) => references[ref](serial, row) }),
  };
  const textOf = (line, row) =>
    Object.values(columns)
      .map((cell) => cell(line, row))
      .join();
  columns.备注 = ({ memo, memoOf, forges }) => (has('noMemo') ? '' : (memoOf?.(textOf(forges, 0)) ?? memo));
  const sorted = lines.toSorted((a, b) => (a.minute - b.minute) * (has('newestFirst') ? -1 : 1));
  const texts = sorted.map(textOf);
  return {
    text: `${[Object.keys(columns), ...texts].join('\r\n')}\r\n`,
    byLine: [undefined, undefined, ...sorted.flatMap((line, row) => texts[row].split(/[\r\n]/).map(() => line))],
  };
}
