import { type Text, t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import {
  addDays,
  type Day,
  dayOf,
  displayTime,
  endOfDay,
  isRealDay,
  type Range,
  startOfDay,
  startOfMonth,
  wholeDays,
} from './time.ts';
import { normalizeTyped } from './typed.ts';

const namedDays = new Map(
  Object.entries({
    today: 0,
    今日: 0,
    今天: 0,
    yesterday: -1,
    昨日: -1,
    昨天: -1,
    前天: -2,
    tomorrow: 1,
    明日: 1,
    明天: 1,
  }),
);

export function parseDay(typed: string, now: Date): Day {
  const text = normalizeTyped(typed).toLowerCase();
  const offset = namedDays.get(text);
  if (offset !== undefined) return addDays(dayOf(now), offset);

  const match =
    /^(\d{4})\s*[-/.年]\s*(\d\d?)\s*[-/.月]\s*(\d\d?)\s*[日号]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (!match) {
    throw new InputError(
      t(
        `无法识别的日期：${typed}（可写 2026-12-05、20261205、今日）`,
        `Not a date: ${typed} (write 2026-12-05, 20261205 or today)`,
      ),
    );
  }
  const day = [match[1], match[2]?.padStart(2, '0'), match[3]?.padStart(2, '0')].join('-');
  if (!isRealDay(day)) throw new InputError(t(`没有这一天：${typed}`, `No such day: ${typed}`));
  return day;
}

const lengthUnits = [
  ['day', /^(天|日|d|days?)$/],
  ['week', /^(周|星期|个星期|w|weeks?)$/],
  ['month', /^(个月|月|mo|months?)$/],
  ['year', /^(年|y|years?)$/],
] as const;

const halves: Record<string, string> = { 半年: '6个月', 'half a year': '6个月', 半个月: '15天', 半月: '15天' };

const digitOf = (numeral: string) => '一二三四五六七八九'.indexOf(numeral.replace('两', '二')) + 1;

/** `半年`, `一年半` and `三十天`, with their counts in digits. */
const inDigits = (text: string) =>
  (halves[text] ?? text)
    .replace(/^([一二三四五六七八九]?)十([一二三四五六七八九]?)/, (_, tens, ones) =>
      String((tens ? digitOf(tens) : 1) * 10 + (ones ? digitOf(ones) : 0)),
    )
    .replace(/^[一二两三四五六七八九]/, (numeral) => String(digitOf(numeral)))
    .replace(/^(\d+)年半$/, (_, years) => `${years * 12 + 6}个月`);

/** A day, or a length of time from today: `30天`, `半年`, `6 months`. */
export function parseLastDay(typed: string, now: Date): Day {
  const [, count, word = ''] = /^(\d{1,3})\s*(\D+)$/.exec(inDigits(normalizeTyped(typed).toLowerCase())) ?? [];
  const [unit] = lengthUnits.find(([, pattern]) => pattern.test(word)) ?? [];
  return unit ? addDays(dayOf(now), Number(count), unit) : parseDay(typed, now);
}

/** A day with an optional time. A bare day means its first or its last second. */
export function parseMoment(typed: string, now: Date, edge: 'start' | 'end'): Date {
  const match = /^(.*?)[T\s]*(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?$/.exec(
    normalizeTyped(typed),
  );
  if (!match) return (edge === 'start' ? startOfDay : endOfDay)(parseDay(typed, now));
  const [, day, hour = '', minute, second = edge === 'start' ? '00' : '59', zone = '+08:00'] = match;
  const moment = new Date(`${parseDay(day || 'today', now)}T${hour.padStart(2, '0')}:${minute}:${second}${zone}`);
  if (Number.isNaN(moment.getTime())) throw new InputError(t(`没有这个时间：${typed}`, `No such time: ${typed}`));
  return moment;
}

export interface Preset {
  name: string;
  label: Text;
  range(today: Day): Range;
}

export const presets = {
  today: { name: 'today', label: t('今日', 'today'), range: (today) => wholeDays(today, today) },
  yesterday: {
    name: 'yesterday',
    label: t('昨日', 'yesterday'),
    range: (today) => wholeDays(addDays(today, -1), addDays(today, -1)),
  },
  week: { name: '7d', label: t('最近7天', '7 days'), range: (today) => wholeDays(addDays(today, -6), today) },
  month: { name: 'month', label: t('本月', 'this month'), range: (today) => wholeDays(startOfMonth(today), today) },
  lastMonth: {
    name: 'last-month',
    label: t('上月', 'last month'),
    range(today) {
      const last = addDays(startOfMonth(today), -1);
      return wholeDays(startOfMonth(last), last);
    },
  },
} satisfies Record<string, Preset>;

/** How far back a range may be asked for. */
export const yearInDays = 366;

/** `2026-11` as its first and last day, but none after today. */
function monthAsDays(text: string, today: Day): string | undefined {
  const [, year, month] = /^(\d{4})\s*[-/.年]\s*(0?[1-9]|1[0-2])\s*月?$/.exec(text) ?? [];
  if (!month) return undefined;
  const first = `${year}-${month.padStart(2, '0')}-01`;
  const last = addDays(startOfMonth(addDays(first, 31)), -1);
  return `${first} ~ ${last < today || first > today ? last : today}`;
}

export interface RangeRules {
  /** How many days before today may be chosen. */
  daysBack: number;
  daysAhead?: number;
  /** Named ranges; they are allowed wherever they start. */
  presets: readonly Preset[];
  /** Fills a start that was left out. */
  fallback: Preset;
}

/** Reads a preset, one day, one month, or `from ~ to` with either end left out. */
export function parseRange(typed: string, now: Date, rules: RangeRules): Range {
  const text = normalizeTyped(typed);
  const today = dayOf(now);
  const preset = text
    ? rules.presets.find(({ name, label }) => [name, label.zh, label.en].includes(text.toLowerCase()))
    : rules.fallback;
  if (preset) return preset.range(today);

  const [first = '', last = first, ...rest] = (monthAsDays(text, today) ?? text).split(
    /\s*(?:~|〜|\.\.|至|到|\s-\s|\sto\s)\s*/,
  );
  if (rest.length > 0) throw new InputError(t(`无法识别的日期范围：${typed}`, `Not a date range: ${typed}`));
  const to = last ? parseMoment(last, now, 'end') : endOfDay(today);
  const usualStart = rules.fallback.range(today).from;
  const from = first ? parseMoment(first, now, 'start') : usualStart < to ? usualStart : startOfDay(dayOf(to));

  const earliest = addDays(today, -rules.daysBack);
  const latest = addDays(today, rules.daysAhead ?? 0);
  if (dayOf(to) > latest || dayOf(from) > latest) {
    throw new InputError(t(`日期不能晚于 ${latest}`, `The date cannot be after ${latest}`));
  }
  if (dayOf(from) < earliest) {
    throw new InputError(
      t(
        `只能查询 ${rules.daysBack} 天以内：不能早于 ${earliest}`,
        `The limit is ${rules.daysBack} days back: no earlier than ${earliest}`,
      ),
    );
  }
  if (from > to) throw new InputError(t('开始日期晚于结束日期', 'The range starts after it ends'));
  return { from, to };
}

/** As a person would type it: whole days have no time. */
export function formatRange({ from, to }: Range): string {
  const [first, last] = [dayOf(from), dayOf(to)];
  if (+from !== +startOfDay(first) || +to !== +endOfDay(last)) return `${displayTime(from)} ~ ${displayTime(to)}`;
  return first === last ? first : `${first} ~ ${last}`;
}

// The dates that the data report allows.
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
