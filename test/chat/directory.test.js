import { expect, test } from 'vitest';
import { Directory } from '../../src/state/chat/directory.ts';

const address = { userId: '7', account: 1 };
const at = (second) => new Date(second * 1000);
const listed = (content, second, count) => [{ address, name: '甲', content, time: at(second), count }];

test('a message that comes while the list is on its way stays unread', async () => {
  const directory = new Directory();
  await directory.merge(async () => listed('一', 0, 2));
  const reading = directory.merge(async () => listed('一', 0, 2));
  directory.hear(address, { speakId: '7', name: '甲', content: '二', time: at(10) }, false);
  await reading;
  expect(directory.get(address)).toMatchObject({ content: '二', count: 3 });
});

test('what was read stays read on a server that does not keep track, until there is a new line', async () => {
  const directory = new Directory();
  await directory.merge(async () => listed('一', 0, 2));
  directory.markRead(address);
  await directory.merge(async () => listed('一', 0, 2));
  expect(directory.get(address).count).toBe(0);
  await directory.merge(async () => listed('一', 60, 3));
  expect(directory.get(address).count).toBe(3);
});
