// The time of a statement's line: Beijing's, unless the file names a zone.
import { InputError } from '../../../domain/errors.ts';
import { remembering } from '../../../domain/once.ts';
import { parseDay } from '../../../domain/ranges.ts';
import { startOfDay } from '../../../domain/time.ts';
import { t } from '../../../text/phrase.ts';
import type { LineTime } from './line.ts';

export const beijing = 8 * 60;

const zones: [RegExp, number][] = [
  [/北京|中国|东八区|香港|台北|新加坡|beijing|china|shanghai|hong.?kong|taipei|singapore|\b(bjt|hkt|sgt)\b/i, beijing],
  [/东京|tokyo|seoul|\b[jk]st\b/i, 9 * 60],
  [/^z$|世界时|格林[尼威]治/i, 0],
];

/** Minutes ahead of UTC. */
export function zoneIn(text: string): number | undefined {
  const offset = /(?:utc|gmt|^(?=[-+]))\s*(?:([-+])\s*(\d\d?):?(\d\d)?)?/i.exec(text.normalize('NFKC'));
  if (!offset) return zones.find(([name]) => name.test(text))?.[1];
  const [, sign, hours = 0, minutes = 0] = offset;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** A zone after a clock time is that time's alone. */
export function zoneOfTitle(title: string): number | undefined {
  const named = /(?:时区|time ?zone)\s*[:：]\s*(.+)/i.exec(title)?.[1];
  const zone = zoneIn(named?.slice(0, 30) ?? /(?<![a-z]|:\d\d\W{0,2})(utc|gmt)(?![a-z]).*/i.exec(title)?.[0] ?? '');
  if (zone !== undefined || !named) return zone;
  const name = named.split(' ')[0];
  throw new InputError(
    t(
      `不明白时区 ${name}；请在时间列的表头写成 (UTC-5) 这样`,
      `The zone ${name} is unclear; write it in the time's header as (UTC-5)`,
    ),
  );
}

const yearFirst = /\d{4}\s*[-/.年]\s*\d\d?\s*[-/.月]\s*\d\d?日?|(?:19|20)\d{6}/;
const monthByName = /(?:\d\d?[ -][a-z]{3,9}|[a-z]{3,9} \d\d?),?[ -]\d{4}/;
const dayAtStart = new RegExp(`^(?:${yearFirst.source}|${monthByName.source})`, 'i');
const dayLast = /^\d\d?[-/.]\d\d?[-/.]\d\d/;

export const beginsWithDate = (text: string): boolean => dayAtStart.test(text) || dayLast.test(text);

const clock =
  /^[T\s,_-]*(?:(?:星期|周).\s*)?(上午|下午)?\s*(?:(\d\d?)[:.时](\d\d?)(?:[:.分](\d\d?)(?:[.,]\d+)?秒?|分)?|(\d\d)(\d\d)(\d\d)?)\s*([ap]m)?\s*(.*)$/i;

export const hasClock = (text: string): boolean => /\d[:时]\d\d/.test(text) && !/(^|\D)0?0:00(:00)?$/.test(text);

function startOf(day: string): number {
  const start = /[a-z]/i.test(day)
    ? Date.parse(`${day.replaceAll('-', ' ')} 00:00 +0800`)
    : startOfDay(parseDay(day, new Date())).getTime();
  if (Number.isNaN(start)) throw noSuchTime(day);
  return start;
}

const noSuchTime = (text: string) => new InputError(t(`无法识别的时间：${text}`, `Not a time: ${text}`));

/** A long file has many lines to the minute, so each day and each minute is worked out once. */
export function whenReader(usualZone: number): (text: string) => LineTime {
  const dayStart = remembering(startOf);
  const read = (text: string): LineTime => {
    const day = dayAtStart.exec(text)?.[0];
    if (!day)
      throw new InputError(
        t(`日期须以年份开头：${text || '（空）'}`, `A date must begin with its year: ${text || '(empty)'}`),
      );
    const start = dayStart(day);
    const at = (seconds: number, zone: number) => new Date(start + seconds * 1000 + (beijing - zone) * 60_000);
    if (day === text) return { time: at(0, usualZone), precision: 'day' };

    const parts = clock.exec(text.slice(day.length)) ?? [];
    const [hour, minute, second] = [parts[2] ?? parts[5], parts[3] ?? parts[6], parts[4] ?? parts[7]];
    const [half, zone] = [parts[1] ?? parts[8], parts[9] ? zoneIn(parts[9]) : usualZone];
    const hours = half ? (Number(hour) % 12) + (/下午|pm/i.test(half) ? 12 : 0) : Number(hour);
    if (!(hours < 24 && Number(minute) < 60 && Number(second ?? 0) < 60) || zone === undefined) throw noSuchTime(text);
    const seconds = hours * 3600 + Number(minute) * 60 + Number(second ?? 0);
    return { time: at(seconds, zone), precision: second ? 'second' : 'minute' };
  };
  const minuteStart = remembering((text) => read(text).time.getTime());
  return (text) =>
    /:\d\d:[0-5]\d$/.test(text)
      ? { time: new Date(minuteStart(text.slice(0, -3)) + Number(text.slice(-2)) * 1000), precision: 'second' }
      : read(text);
}
