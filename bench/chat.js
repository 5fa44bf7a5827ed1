// An agent types while 500 chats take 200 messages a second: are the counts right, the keys kept, and the paint quick?
// Usage: node bench/chat.js [seconds] [columns] [rows]
import { setTimeout as sleep } from 'node:timers/promises';
import { pathTo, percentile, report, startServer } from './support/bench.js';

const [seconds = 60, columns = 120, rows = 40] = process.argv.slice(2).map(Number);
/** The agent has the first chat open, and it gets far more than its share. */
const load = { firstId: 20_001, chats: 500, perSecond: 200, seconds, shareOfFirst: 0.05 };
const limitMs = 50;
const sentence = [...'您好,order已经核对ok请稍等123'];

/** About ten keys a second, each timed to the paint that shows it. Each line ends with a burst and Enter. */
async function typeUntil(screen, isOver) {
  const samples = [];
  const lines = [];
  while (!isOver()) {
    let line = '';
    for (const key of [...`${lines.length}号`, ...sentence]) {
      line += key;
      samples.push(await screen.timeKey(key, `┃ ${line}`));
      await sleep(30 + ((samples.length * 37) % 100));
    }
    await screen.timeKey('谢谢bye\r', /┃ +┃/);
    lines.push(`${line}谢谢bye`);
  }
  return { samples, lines };
}

/** Walks down the whole list, and reads each chat's badge off the screen. */
async function readBadges(screen) {
  const badges = new Map();
  screen.type('\tg');
  await screen.sees(/^(.*\n){2}.*▸/);
  for (;;) {
    const [, id, count = 0] = screen.text().match(/▸(2\d{4}) 玩家(?:[^│\n]*\((\d+)\))?/);
    badges.set(id, Number(count));
    if (badges.size >= load.chats) return badges;
    // A frame may come in pieces, and half of one can show two cursors.
    await screen.timeKey('j', new RegExp(`^(?![\\s\\S]*▸${id})[\\s\\S]*▸2\\d{4} 玩家`));
  }
}

const server = await startServer(pathTo('chat-server.js'), JSON.stringify(load));
const screen = server.openPty(`open Chat --uid ${load.firstId}`, { columns, rows });
try {
  await screen.sees(`客服 ${load.chats - 1} `);
  await screen.sees('Ctrl-G');

  let flood;
  server.ask('flood').then((result) => {
    flood = result;
  });
  const { samples, lines } = await typeUntil(screen, () => flood);

  const expected = { ...flood.written, [load.firstId]: 0 };
  const total = Object.values(expected).reduce((sum, count) => sum + count);
  const totalIsRight = await screen.sees(`客服 ${total} `, 5000).then(Boolean, () => false);
  await screen.sees(/^(?![\s\S]*发送中)/);
  const replies = await server.ask('replies');
  const badges = await readBadges(screen);
  const wrongBadges = Object.entries(expected).filter(([id, count]) => badges.get(id) !== count).length;
  const keysKept = replies.join('\n') === lines.join('\n');
  const [p50, p95] = [0.5, 0.95].map((share) => percentile(samples, share));

  report('load', `${flood.count} messages to ${load.chats} chats in ${flood.elapsed.toFixed(1)} s`);
  report(
    'unread counts',
    `total ${total}, ${wrongBadges} wrong badges`,
    'all right',
    totalIsRight && wrongBadges === 0,
  );
  report('typed characters', `${lines.join('').length} in ${lines.length} replies`, 'all kept', keysKept);
  report(
    'key to paint',
    `${samples.length} keys, p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms`,
    `p95 < ${limitMs} ms`,
    p95 < limitMs,
  );
} finally {
  await screen.close();
  server.stop();
}
