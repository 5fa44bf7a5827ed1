// How each game reads its balls, and when its banner counts as open.
import type { Id } from './ids.ts';
import { addDays, isRealDay } from './time.ts';

type Balls = readonly number[];

interface GameRules {
  /** The first and the last position that count, from 0. */
  highlight: readonly [number, number];
  sum?(balls: Balls): number | undefined;
  /** Its period counter starts again each day. */
  periodsPerDay?: number;
}

const all = (balls: Balls) => balls.reduce((sum, ball) => sum + ball, 0);
const firstThree = (balls: Balls) => (balls.length < 3 ? undefined : all(balls.slice(0, 3)));
const last = (balls: Balls) => balls.at(-1);
const tensAndUnits = (balls: Balls) =>
  balls.length < 2 ? undefined : balls.slice(-2).reduce((tens, units) => tens * 10 + units);

const games = new Map<Id, GameRules>([
  ['10', { highlight: [0, 4], sum: all }],
  ['40', { highlight: [0, 2], sum: all }],
  ['50', { highlight: [0, 2], sum: all }],
  ['60', { highlight: [0, 2], sum: all }],
  ['100', { highlight: [1, 2], sum: tensAndUnits }],
  ['110', { highlight: [0, 2], sum: firstThree, periodsPerDay: 720 }],
  ['120', { highlight: [6, 6], sum: last }],
  ['130', { highlight: [0, 2], sum: firstThree }],
  ['140', { highlight: [0, 4], sum: all, periodsPerDay: 288 }],
  ['150', { highlight: [6, 6], sum: last, periodsPerDay: 288 }],
  ['160', { highlight: [3, 4] }],
]);

export interface Draw {
  /** `text` keeps a leading zero. */
  balls: { text: string; highlighted: boolean }[];
  /** Undefined for a game that has no rule for it. */
  sum: number | undefined;
}

/** Reads `7+2+9=18`, `7,2,9` or `07 12 33`. Undefined for text that is no list of balls. */
export function readDraw(game: Id, result: string): Draw | undefined {
  const match = /^\s*(\d{1,3}(?:[\s,，+|]+\d{1,3})*)\s*(?:=\s*(\d+)\s*)?$/.exec(result);
  const texts = match?.[1]?.match(/\d+/g);
  if (!texts) return undefined;
  const balls = texts.map(Number);
  const rules = games.get(game);
  const [from, to] = rules?.highlight ?? [0, -1];
  const stated = match?.[2] === undefined ? undefined : Number(match[2]);
  // The 28 games have ids of their own: three digits, added up.
  const usual = stated ?? (balls.length === 3 && balls.every((ball) => ball <= 9) ? all(balls) : undefined);
  return {
    balls: texts.map((text, position) => ({ text, highlighted: position >= from && position <= to })),
    sum: rules ? (rules.sum ? rules.sum(balls) : stated) : usual,
  };
}

export const fanOf = (sum: number): number => sum % 4 || 4;

/** A period's prefix is its day, as `20261225` or `261225`, or a count of days. */
function isNextDay(day: string, next: string): boolean {
  if (!day && !next) return true;
  const date = day.replace(/^(?:20)?(\d\d)(\d\d)(\d\d)$/, '20$1-$2-$3');
  if (date !== day && isRealDay(date)) return addDays(date, 1).replaceAll('-', '').slice(-day.length) === next;
  return BigInt(day) + 1n === BigInt(next);
}

function followsOn(game: Id, lastPeriod: string, nextPeriod: string): boolean {
  const [before = '', after = ''] = [lastPeriod, nextPeriod].map((period) => period.trim().replace('-', ''));
  if (!/^\d+$/.test(before) || !/^\d+$/.test(after)) return false;
  if (BigInt(before) + 1n === BigInt(after)) return true;
  return (
    Number(before.slice(-3)) === games.get(game)?.periodsPerDay &&
    Number(after.slice(-3)) === 1 &&
    isNextDay(before.slice(0, -3), after.slice(0, -3))
  );
}

export type BannerState = 'open' | 'waiting' | 'closed';

export function bannerState(game: Id, lastPeriod: string, nextPeriod: string, millisecondsLeft: number): BannerState {
  if (!followsOn(game, lastPeriod, nextPeriod)) return 'waiting';
  return millisecondsLeft > 0 ? 'open' : 'closed';
}
