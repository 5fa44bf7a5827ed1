import dayjs from 'dayjs';
import utc from 'dayjs/plugin/utc.js';
import { type Text, t } from '../text/phrase.ts';

dayjs.extend(utc);

export const dayMs = 86_400_000;

/** A Beijing calendar day, `2026-12-25`. */
export type Day = string;

export interface Range {
  from: Date;
  to: Date;
}

const beijingOffset = 8 * 3_600_000;

const padded = (part: number, width = 2) => String(part).padStart(width, '0');

/** `2026-12-25T21:04:17` on a Beijing wall clock. */
export function wallTime(instant: Date): string {
  // `toISOString` takes several times as long, which shows in a file of 100,000 lines.
  const wall = new Date(instant.getTime() + beijingOffset);
  const day = `${padded(wall.getUTCFullYear(), 4)}-${padded(wall.getUTCMonth() + 1)}-${padded(wall.getUTCDate())}`;
  return `${day}T${padded(wall.getUTCHours())}:${padded(wall.getUTCMinutes())}:${padded(wall.getUTCSeconds())}`;
}

export const isoTime = (instant: Date): string => `${wallTime(instant)}+08:00`;
export const displayTime = (instant: Date): string => wallTime(instant).replace('T', ' ');
export const shortTime = (instant: Date): string => displayTime(instant).slice(5);
export const clockTime = (instant: Date): string => wallTime(instant).slice(11);
export const dayOf = (instant: Date): Day => wallTime(instant).slice(0, 10);

export const startOfDay = (day: Day): Date => new Date(`${day}T00:00:00+08:00`);
export const endOfDay = (day: Day): Date => new Date(`${day}T23:59:59+08:00`);
export const addDays = (day: Day, count: number, unit: dayjs.ManipulateType = 'day'): Day =>
  dayjs.utc(day).add(count, unit).format('YYYY-MM-DD');
export const startOfMonth = (day: Day): Day => `${day.slice(0, 8)}01`;
export const isRealDay = (day: Day): boolean => new Date(day).getUTCDate() === Number(day.slice(8));
export const wholeDays = (first: Day, last: Day): Range => ({ from: startOfDay(first), to: endOfDay(last) });

/** The last `days` days, today included. */
export const lastDays = (days: number, now: Date): Range => wholeDays(addDays(dayOf(now), 1 - days), dayOf(now));

export const pastWeek = (now: Date): Range => lastDays(7, now);

/** The day of `instant` with one on either side, but none after today: wide enough for a server in another zone. */
export const daysAround = (instant: Date, now: Date): Range =>
  wholeDays(addDays(dayOf(instant), -1), addDays(dayOf(instant), dayOf(instant) < dayOf(now) ? 1 : 0));

const serverTime = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?)(:\d\d(?::\d\d)?)(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?$/;

/** The older ASP.NET form. Its number is UTC, whatever offset follows. */
const epochTime = /^\/Date\((-?\d{1,14})(?:[+-]\d{4})?\)\/$/;
const endOfYearOne = Date.parse('0002-01-01T00:00:00Z');

/** Reads a time from the server: null when unset, undefined when it is no time at all. */
export function parseServerTime(text: string): Date | null | undefined {
  if (text === '' || /^0001[-/]/.test(text)) return null;
  const epoch = Number(epochTime.exec(text)?.[1]);
  if (!Number.isNaN(epoch)) return epoch < endOfYearOne ? null : new Date(epoch);
  const match = serverTime.exec(text);
  if (!match) return undefined;
  const [, year, month = '', day = '', hour = '0', rest = ':00', fraction = '', zone = '+08:00'] = match;
  const [mm, dd, hh] = [month, day, hour].map((part) => part.padStart(2, '0'));
  const instant = new Date(`${year}-${mm}-${dd}T${hh}${rest}${fraction.slice(0, 4)}${zone}`);
  return Number.isNaN(instant.getTime()) ? undefined : instant;
}

/** `01:12`, or `1:00:12` from an hour up. Rounds up, so that zero shows only at the end. */
export function formatCountdown(milliseconds: number): string {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:` : ''}${padded(Math.floor(seconds / 60) % 60)}:${padded(seconds % 60)}`;
}

export function formatWait(milliseconds: number): Text {
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return t('刚刚', 'now');
  if (minutes < 60) return t(`${minutes}分`, `${minutes}m`);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  return hours < 48 ? t(`${hours}小时`, `${hours}h`) : t(`${days}天`, `${days}d`);
}

/** `21:04` today, and `12-24 21:04` on another day. */
export const briefTime = (instant: Date | null, now: Date): string =>
  instant ? displayTime(instant).slice(dayOf(instant) === dayOf(now) ? 11 : 5, 16) : '—';
