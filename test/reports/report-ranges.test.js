import { expect, test } from 'vitest';
import { formatRange, parseRange, reportRules } from '../../src/domain/ranges.ts';

const on = (day, typed) => formatRange(parseRange(typed, new Date(`${day}T00:30:00+08:00`), reportRules));

test.each([
  ['2026-12-25', '', '2026-12-25'],
  ['2026-12-25', '昨日', '2026-12-24'],
  ['2026-12-25', '近7日', '2026-12-18 ~ 2026-12-24'],
  ['2026-12-25', '本月', '2026-12-01 ~ 2026-12-24'],
  ['2026-12-02', '本月', '2026-12-01'],
  ['2026-12-31', '上月', '2026-11-01 ~ 2026-11-30'],
  ['2027-01-01', '上月', '2026-12-01 ~ 2026-12-31'],
  ['2028-03-31', 'last-month', '2028-02-01 ~ 2028-02-29'],
  ['2026-12-25', '2026-11-25 ~', '2026-11-25 ~ 2026-12-25'],
])('on %s, "%s" is %s', (day, typed, range) => expect(on(day, typed)).toBe(range));

test.each([
  ['2026-12-01', '本月', /today is the 1st/],
  ['2026-12-25', '2025-11-24 ~', /366 days back/],
  ['2026-12-25', '2026-12-26', /cannot be after/],
])('on %s, "%s" is refused', (day, typed, message) => expect(() => on(day, typed)).toThrow(message));
