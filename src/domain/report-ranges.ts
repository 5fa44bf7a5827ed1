// The dates that the data report allows.
import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { type Preset, presets, type RangeRules, yearInDays } from './ranges.ts';
import { addDays, type Day, dayOf, endOfDay, type Range, startOfDay, startOfMonth, wholeDays } from './time.ts';

/** The week and the month hold only days that are over. */
export const quickRanges: readonly Preset[] = [
  presets.today,
  presets.yesterday,
  { name: '7d', label: t('近7日', '7 days'), range: (today) => wholeDays(addDays(today, -7), addDays(today, -1)) },
  {
    name: 'month',
    label: t('本月', 'this month'),
    range(today) {
      if (today !== startOfMonth(today)) return wholeDays(startOfMonth(today), addDays(today, -1));
      throw new InputError(
        t(
          '本月不含今日，今天是 1 号，还没有数据；请看今日或上月',
          'This month leaves out today, and today is the 1st; see today or last month',
        ),
      );
    },
  },
  presets.lastMonth,
];

export const reportRules: RangeRules = { daysBack: yearInDays, presets: quickRanges, fallback: presets.today };

/** Each day of a range, the first and the last cut to it. */
export function splitByDay({ from, to }: Range): { day: Day; range: Range }[] {
  const days = [];
  for (let day = dayOf(from); day <= dayOf(to); day = addDays(day, 1)) {
    const range = { from: new Date(Math.max(+from, +startOfDay(day))), to: new Date(Math.min(+to, +endOfDay(day))) };
    days.push({ day, range });
  }
  return days;
}
