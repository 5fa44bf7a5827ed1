import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needsQuickPoll, phaseAt, roundOf } from '../../src/domain/card.ts';
import { ServerClock } from '../../src/domain/clock.ts';
import { parseDay, parseRange, presets } from '../../src/domain/ranges.ts';
import { dayOf, displayTime, endOfDay, isoTime, parseServerTime, startOfDay, wallTime } from '../../src/domain/time.ts';

const instants = fc.integer({ min: 1e9, max: 4e9 }).map((seconds) => new Date(seconds * 1000));
const now = new Date('2026-12-24T16:30:00Z');
const rules = { daysBack: 7, presets: Object.values(presets), fallback: presets.week };
const range = (typed) => Object.values(parseRange(typed, now, rules)).map(displayTime);

test('a day is a Beijing day, whatever the local zone', () => {
  const beijing = new Intl.DateTimeFormat('sv', { timeZone: 'Asia/Shanghai' });
  fc.assert(
    fc.property(instants, (instant) => {
      const day = dayOf(instant);
      expect(day).toBe(beijing.format(instant));
      expect(startOfDay(day) <= instant && instant <= endOfDay(day)).toBe(true);
    }),
  );
});

test("every form of the server's times means the same instant", () => {
  fc.assert(
    fc.property(instants, (instant) => {
      for (const text of [
        wallTime(instant),
        displayTime(instant),
        isoTime(instant),
        instant.toISOString(),
        `${wallTime(instant)}.0000000`,
      ]) {
        expect(parseServerTime(text)).toEqual(instant);
      }
    }),
  );
  expect(parseServerTime('0001-01-01T00:00:00')).toBeNull();
  expect(parseServerTime('soon')).toBeUndefined();
});

test('a day reads the same however it is typed', () => {
  fc.assert(
    fc.property(instants, (instant) => {
      const day = dayOf(instant);
      const [year, month, date] = day.split('-').map(Number);
      for (const typed of [day, day.replaceAll('-', ''), `${year}/${month}/${date}`, `${year}年${month}月${date}日`])
        expect(parseDay(typed, now)).toBe(day);
    }),
  );
  expect(['today', '昨日', '２０２６／１２／５'].map((typed) => parseDay(typed, now))).toEqual([
    '2026-12-25',
    '2026-12-24',
    '2026-12-05',
  ]);
  expect(() => parseDay('2026-02-30', now)).toThrow('No such day');
  expect(() => parseDay('01/02/2026', now)).toThrow('Not a date');
});

test('ranges, and their limits', () => {
  expect(range('')).toEqual(['2026-12-19 00:00:00', '2026-12-25 23:59:59']);
  expect(range('2026/12/20 8:30 ~ 昨日')).toEqual(['2026-12-20 08:30:00', '2026-12-24 23:59:59']);
  expect(() => range('2026-12-17 ~')).toThrow('7 days back');
  expect(() => range('~ tomorrow')).toThrow('cannot be after');
  expect(() => range('today ~ yesterday')).toThrow('starts after');
});

test('a card only moves on: open, closed, waiting', () => {
  const span = fc.integer({ min: -60_000, max: 300_000 });
  fc.assert(
    fc.property(fc.option(span), span, fc.array(fc.nat(400_000)), (openState, untilDraw, times) => {
      const round = roundOf(openState, new Date(untilDraw), 0);
      const phases = times.toSorted((a, b) => a - b).map((time) => phaseAt(round, time));
      const steps = phases.map(({ state }) => [1, -1, 0].indexOf(state));
      expect(steps).toEqual(steps.toSorted());
      expect(phases.every(({ state, remaining }) => (state === 0 ? remaining === null : remaining > 0))).toBe(true);
      expect(phaseAt(round, 0).state).toBe(openState === null ? 0 : openState > 0 ? 1 : untilDraw > 0 ? -1 : 0);
    }),
  );
  expect(['1', '2'].map((id) => needsQuickPoll(id, { state: 0 }))).toEqual([false, true]);
});

test("the clock takes the server's time, and a slow reply does not pull it back", () => {
  const clock = new ServerClock();
  const start = performance.now();
  clock.observe(2e12, start, start);
  clock.observe(2e12 - 4000, start - 5000, start);
  expect(+clock.now()).toBeGreaterThanOrEqual(2e12 - 1);
});
