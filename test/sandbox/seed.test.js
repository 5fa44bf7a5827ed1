import { expect, test } from 'vitest';
import { openDesk } from '../support/desk.js';

test('with a history, every card opens with bettors in its last round', async () => {
  const { json } = await (await openDesk({ days: 1 })).run('home --json');
  expect(json.map(({ oldNumber }) => oldNumber > 0)).toEqual([true, true, true]);
});
