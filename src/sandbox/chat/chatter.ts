// What the invented players write.
import { crc32, deflateSync } from 'node:zlib';
import { somePlayer } from '../world/activity.ts';
import type { Long } from '../world/database.ts';
import { lotteries } from '../world/rounds.ts';
import type { SeedOptions } from '../world/seed.ts';
import { day, hour, minute, type World } from '../world/world.ts';
import { sayInGroup, sayInPrivate } from './messages.ts';

// A picture of a payment, as a player would send it: a green band and the amount.
/** Three by five, a row to each octal digit. */
const digits = ['75557', '26227', '71747', '71717', '55711', '74717', '74757', '71111', '75757', '75717'];
const [width, height, dot] = [270, 480, 8];
const colours = { paper: 0, band: 1, ink: 2 };
const palette = Buffer.from('ffffff07c160202020', 'hex');

function chunk(type: string, data: Buffer): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  whole.writeUInt32BE(data.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

export function screenshotOf(amount: number): Buffer {
  const text = String(amount);
  const colourAt = (x: number, y: number) => {
    const [column, row] = [Math.floor((x - width / 2) / dot + text.length * 2), Math.floor(y / dot) - 20];
    const bits = Number(digits[Number(text[Math.floor(column / 4)])]?.[row] ?? 0);
    return y < 100 ? colours.band : (bits << (column % 4)) & 4 ? colours.ink : colours.paper;
  };
  // Each row starts with its filter, which is none.
  const rows = Buffer.alloc((width + 1) * height).map((_, at) =>
    at % (width + 1) ? colourAt(at % (width + 1), Math.floor(at / (width + 1))) : 0,
  );
  const header = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 3, 0, 0, 0]);
  const chunks = { IHDR: header, PLTE: palette, IDAT: deflateSync(rows), IEND: Buffer.alloc(0) };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...Object.entries(chunks).map(([type, data]) => chunk(type, data)),
  ]);
}

const exchanges = [
  ['你好，在吗？', '在的，请讲。'],
  ['我刚提交了上分，麻烦看一下', '好的，正在核对。'],
  ['下分多久到账？', '一般在10分钟内处理。'],
  ['昨天的回红还没有收到', '正在核算，核对后就会发放。'],
  ['收款账号填错了，怎么改？', '请把新的账号发给我，核实后更换。'],
  ['到账了，谢谢🙏', '不客气。'],
] as const;

const smallTalk = ['大家好', '这期几点封盘？', '又是13😂', '先看一期', '休息一下，明天再来'];

interface Waiting {
  id: Long;
  userId: Long;
  inOrOut: number;
  balance: number;
}

/** A top-up comes with its proof. */
function askAbout(world: World, { id, userId, inOrOut, balance }: Waiting, time: number, type = 1): void {
  const amount = Math.floor(balance / 100);
  const content = inOrOut ? exchanges[1][0] : `我的 ${amount} 下分怎么还没到？`;
  sayInPrivate(world, { userId, type, content, time });
  if (!inOrOut) return;
  const path = `/uploads/screenshot-${id}.png`;
  world.db.insert('uploads', { path, contentType: 'image/png', bytes: screenshotOf(amount) });
  sayInPrivate(world, { userId, type, content: path, contentType: 2, time });
}

export function seedChats(world: World, { days }: SeedOptions): void {
  if (days === 0) return;
  const { db, random } = world;
  const now = world.now();
  db.execute(
    `INSERT INTO group_messages (lotteryId, playId, qiShu, speakId, name, content, contentType, time)
     SELECT lotteryId, playId, qiShu, userId, name, playDetail, 1, orderTime
     FROM bets JOIN players ON players.id = userId WHERE orderTime > ? ORDER BY orderTime`,
    now - 8 * day,
  );
  for (let time = now - Math.min(days, 7) * day; time < now - hour; time += random.between(20, 90) * minute) {
    const userId = somePlayer(world, time)?.id;
    const [question, answer] = random.pick(exchanges);
    const type = random.pick([1, 1, 2]);
    if (!userId) continue;
    sayInPrivate(world, { userId, type, content: question, time });
    sayInPrivate(world, { userId, type, content: answer, time: time + minute, byStaff: true });
  }
  const oldest = (inOrOut: number, count: number) =>
    db.all<Waiting & { payTime: number }>(
      'SELECT * FROM orders WHERE state = 0 AND inOrOut = ? GROUP BY userId ORDER BY payTime LIMIT ?',
      inOrOut,
      count,
    );
  // The last shift read this one, and did not answer.
  for (const order of oldest(0, 1)) askAbout(world, order, Math.max(order.payTime, now - 25 * minute), 2);
  db.exec('UPDATE private_messages SET isRead = 1');
  for (const order of oldest(1, 2)) askAbout(world, order, Math.max(order.payTime, now - 2 * minute));
}

/** One second of life. */
export function chatter(world: World): void {
  const { db, random } = world;
  const player = random.chance(0.08) && somePlayer(world, world.now());
  if (!player) return;
  if (random.chance(0.4)) {
    const accounts = db.all<{ type: number }>('SELECT type FROM customer_service WHERE state');
    if (accounts.length === 0) return;
    const { type } = random.pick(accounts);
    // Those who have an order waiting, and have not written since, write first.
    const order = db.get<Waiting>(
      `SELECT * FROM orders WHERE state = 0 AND payTime < ? AND NOT EXISTS
         (SELECT 1 FROM private_messages WHERE userId = orders.userId AND time >= payTime) ORDER BY payTime LIMIT 1`,
      world.now() - 3 * minute,
    );
    if (order) askAbout(world, order, world.now(), type);
    else sayInPrivate(world, { userId: player.id, type, content: random.pick(exchanges)[0] });
    return;
  }
  const lotteryId = random.pick(lotteries).id;
  const playId = db.number('SELECT min(id) FROM plays');
  const muted = player.state === 2 || db.number('SELECT muteState FROM lottery_switches WHERE id = ?', lotteryId);
  if (playId && !muted) sayInGroup(world, { lotteryId, playId, speakId: player.id, content: random.pick(smallTalk) });
}
