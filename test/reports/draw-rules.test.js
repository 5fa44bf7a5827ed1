import { expect, test } from 'vitest';
import { bannerState, fanOf, readDraw } from '../../src/domain/draws.ts';

const five = '3,8,1,6,9';
const seven = '05,12,19,26,33,40,47';

test.each([
  ['10', five, [0, 1, 2, 3, 4], 27, 3],
  ['140', five, [0, 1, 2, 3, 4], 27, 3],
  ['40', '3,5,4', [0, 1, 2], 12, 4],
  ['50', '1,1,3', [0, 1, 2], 5, 1],
  ['60', '0,0,0', [0, 1, 2], 0, 4],
  ['60', five, [0, 1, 2], 27, 3],
  ['110', five, [0, 1, 2], 12, 4],
  ['130', '10,02,06,01,09', [0, 1, 2], 18, 2],
  ['100', '7,4,2', [1, 2], 42, 2],
  ['100', '7,0,5', [1, 2], 5, 1],
  ['120', seven, [6], 47, 3],
  ['150', seven, [6], 47, 3],
  ['160', five, [3, 4], undefined, undefined],
  ['2', '7+2+9=18', [], 18, 2],
  ['1', '7,2,9', [], 18, 2],
  ['3', ' 0 + 4 + 4 = 8 ', [], 8, 4],
  ['999', five, [], undefined, undefined],
])('game %s reads %s', (game, result, highlights, sum, fan) => {
  const draw = readDraw(game, result);
  expect(draw.balls.flatMap(({ highlighted }, at) => (highlighted ? [at] : []))).toEqual(highlights);
  expect(draw.sum).toBe(sum);
  expect(sum === undefined ? undefined : fanOf(draw.sum)).toBe(fan);
});

test('a ball keeps its leading zero, and words are no draw', () => {
  expect(readDraw('120', seven).balls[0].text).toBe('05');
  expect(['', '等待开奖', '7+2+'].map((text) => readDraw('2', text))).toEqual([undefined, undefined, undefined]);
});

test.each([
  ['2', '3120458', '3120459', 1, 'open'],
  ['2', '3120458', '3120459', 0, 'closed'],
  ['2', '3120458', '3120460', 9000, 'waiting'],
  ['2', '3120458', '3120458', 9000, 'waiting'],
  ['2', '', '3120458', 9000, 'waiting'],
  ['2', '9007199254740992', '9007199254740993', 9000, 'open'],
  ['110', '20261225719', '20261225720', 9000, 'open'],
  ['110', '20261225720', '20261226001', 9000, 'open'],
  ['110', '20261225720', '20261226001', -1, 'closed'],
  ['110', '20261231720', '20270101001', 9000, 'open'],
  ['110', '20261225720', '20261226002', 9000, 'waiting'],
  ['110', '20261225719', '20261226001', 9000, 'waiting'],
  ['110', '20261225720', '20261227001', 9000, 'waiting'],
  ['110', '20261225288', '20261226001', 9000, 'waiting'],
  ['110', '720', '1', 9000, 'open'],
  ['140', '20261130288', '20261201001', 9000, 'open'],
  ['140', '20261225-288', '20261226-001', 9000, 'open'],
  ['150', '280228288', '280229001', 9000, 'open'],
  ['150', '20261225287', '20261226001', 9000, 'waiting'],
  ['10', '20261225288', '20261226001', 9000, 'waiting'],
])('game %s from %s to %s with %i ms left is %s', (game, last, next, left, state) => {
  expect(bannerState(game, last, next, left)).toBe(state);
});
