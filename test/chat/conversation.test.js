import { expect, test } from 'vitest';
import { Random } from '../../src/sandbox/world/world.ts';
import { Conversation, pageSize, windowSize } from '../../src/state/chat/conversation.ts';

/** A chat of `count` messages. Few words are used, so that many messages look alike. */
async function openConversation(count) {
  const stored = [];
  const store = () => {
    const said = { speakId: '7', name: '', content: 'abc'[stored.length % 7] ?? 'a', contentType: 1, time: null };
    stored.push({ ...said, id: String(stored.length + 1) });
    return said;
  };
  while (stored.length < count) store();
  const read = async (before) => stored.slice(0, before ? before - 1 : undefined).slice(-pageSize);
  const conversation = new Conversation(read, () => {});
  const ids = () => conversation.transcript.entries.flatMap(({ id }) => (id ? [Number(id)] : []));
  conversation.catchUp();
  await expect.poll(() => conversation.transcript.loaded).toBe(true);
  return { conversation, stored, store, ids };
}

const run = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

test('the window slides back to the first message and forward to the last, and never holds more than 99', async () => {
  const { conversation, ids } = await openConversation(250);
  expect(ids()).toEqual(run(231, 250));
  conversation.pause();
  while (conversation.transcript.hasOlder) await conversation.loadOlder();
  expect(ids()).toEqual(run(1, 99));
  while (conversation.transcript.hasNewer) {
    await conversation.loadNewer();
    expect(ids()).toEqual(run(ids()[0], ids()[0] + 98));
  }
  expect(ids()).toEqual(run(152, 250));
});

test('a gap too long to walk ends at the latest messages', async () => {
  const { conversation, store, ids } = await openConversation(5);
  for (let n = 0; n < 2000; n++) store();
  conversation.catchUp();
  await expect.poll(ids).toEqual(run(1986, 2005));
  expect(conversation.transcript.hasOlder).toBe(true);
});

test.each([1, 2, 3, 4, 5, 6])('pushes, lost pushes and scrolling leave no gap or duplicate (seed %i)', async (seed) => {
  const random = new Random(seed);
  const { conversation, stored, store, ids } = await openConversation(random.between(1, 200));
  const steps = [
    () => conversation.hear(store()),
    () => run(1, random.between(1, 30)).map(() => conversation.hear(store())),
    () => run(1, random.between(1, 30)).map(store),
    () => conversation.pause() ?? conversation.loadOlder(),
    () => conversation.loadNewer(),
    () => conversation.follow(),
  ];
  for (let step = 0; step < 150; step++) {
    await random.pick(steps)();
    expect(conversation.transcript.entries.length).toBeLessThanOrEqual(windowSize);
    expect(ids()).toEqual(run(ids()[0], ids().at(-1)));
  }
  conversation.follow();
  conversation.catchUp();
  await expect.poll(() => ids().at(-1)).toBe(stored.length);
  expect(conversation.transcript.entries).toMatchObject(stored.slice(ids()[0] - 1));
});
