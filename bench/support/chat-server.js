// The sandbox with many chats, in a process of its own. It imports TypeScript, so it is bundled before it runs.
import { sayInPrivate, staffId } from '../../src/sandbox/chat/messages.ts';
import { Sandbox } from '../../src/sandbox/sandbox.ts';

const { firstId, chats, perSecond, seconds, shareOfFirst } = JSON.parse(process.argv[2]);
const sandbox = await new Sandbox({ days: 0, pending: false }).start();
const { world } = sandbox;
const written = {};

function write(userId) {
  written[userId] = (written[userId] ?? 0) + 1;
  sayInPrivate(world, { userId, content: `第${written[userId]}条：请问下分什么时候到账？` });
}

for (let userId = firstId; userId < firstId + chats; userId++) {
  world.db.insert('players', { id: userId, name: `玩家${userId - firstId}` });
  write(userId);
}

function flood() {
  const startedAt = performance.now();
  let count = 0;
  const timer = setInterval(() => {
    const elapsed = (performance.now() - startedAt) / 1000;
    for (; count < Math.min(elapsed, seconds) * perSecond; count++)
      write(firstId + (world.random.chance(shareOfFirst) ? 0 : world.random.between(1, chats - 1)));
    if (elapsed < seconds) return;
    clearInterval(timer);
    process.send({ result: { count, elapsed, written } });
  }, 5);
}

const replies = () => world.db.all('SELECT content FROM private_messages WHERE speakId = ? ORDER BY id', staffId);

process.on('message', ([order]) =>
  order === 'flood' ? flood() : process.send({ result: replies().map(({ content }) => content) }),
);
process.on('disconnect', () => sandbox.close());
process.send(sandbox.url);
