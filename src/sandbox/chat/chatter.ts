// What the invented players write.
import { somePlayer } from '../world/activity.ts';
import { lotteries } from '../world/rounds.ts';
import type { SeedOptions } from '../world/seed.ts';
import { day, hour, minute, type World } from '../world/world.ts';
import { sayInGroup, sayInPrivate } from './messages.ts';

const exchanges = [
  ['你好，在吗？', '在的，请讲。'],
  ['我刚提交了上分，麻烦看一下', '好的，正在核对。'],
  ['下分多久到账？', '一般在10分钟内处理。'],
  ['昨天的回红还没有收到', '正在核算，核对后就会发放。'],
  ['收款账号填错了，怎么改？', '请把新的账号发给我，核实后更换。'],
  ['到账了，谢谢🙏', '不客气。'],
] as const;

const smallTalk = ['大家好', '这期几点封盘？', '又是13😂', '先看一期', '休息一下，明天再来'];

/** A grey square, 1 pixel wide. */
const screenshot = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg==';

export function seedChats(world: World, { days }: SeedOptions): void {
  if (days === 0) return;
  const { db, random } = world;
  const now = world.now();
  db.run(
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
  db.exec('UPDATE private_messages SET isRead = 1');

  const path = '/uploads/screenshot.png';
  db.insert('uploads', { path, contentType: 'image/png', bytes: Buffer.from(screenshot, 'base64') });
  const waiting = db.all<{ userId: number }>('SELECT DISTINCT userId FROM orders WHERE state = 0 AND inOrOut LIMIT 2');
  for (const { userId } of waiting) {
    sayInPrivate(world, { userId, content: exchanges[1][0], time: now - 2 * minute });
    sayInPrivate(world, { userId, content: path, contentType: 2, time: now - minute });
  }
}

/** One second of life. */
export function chatter(world: World): void {
  const { db, random } = world;
  const player = random.chance(0.08) && somePlayer(world, world.now());
  if (!player) return;
  if (random.chance(0.4)) {
    const accounts = db.all<{ type: number }>('SELECT type FROM customer_service WHERE state');
    const content = random.pick(exchanges)[0];
    if (accounts.length > 0) sayInPrivate(world, { userId: player.id, ...random.pick(accounts), content });
    return;
  }
  const lotteryId = random.pick(lotteries).id;
  const playId = db.number('SELECT min(id) FROM plays');
  const muted = player.state === 2 || db.number('SELECT muteState FROM lottery_switches WHERE id = ?', lotteryId);
  if (playId && !muted) sayInGroup(world, { lotteryId, playId, speakId: player.id, content: random.pick(smallTalk) });
}
