import { type Text, t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { normalizeTyped } from './typed.ts';

const unitSeconds: Record<string, number> = {
  s: 1,
  秒: 1,
  m: 60,
  min: 60,
  分: 60,
  分钟: 60,
  h: 3600,
  小时: 3600,
  d: 86_400,
  天: 86_400,
};

/** In seconds. A bare number is in `bareUnit`, or is refused without one. */
export function parseDuration(typed: string, bareUnit = ''): number {
  const [, count, unit] = /^(\d+)\s*(\D*)$/.exec(normalizeTyped(typed).toLowerCase()) ?? [];
  const seconds = Number(count) * Number(unitSeconds[unit || bareUnit]);
  if (!Number.isNaN(seconds)) return seconds;
  throw new InputError(t(`不是时长：${typed}（可写 90s、5m、2h）`, `Not a duration: ${typed} (write 90s, 5m or 2h)`));
}

const spoken = [
  [86_400, '天', 'day'],
  [3600, '小时', 'hour'],
  [60, '分钟', 'minute'],
] as const;

/** In the largest unit of which it has two, or exactly one. */
export function describeDuration(seconds: number): Text {
  const [size, zh, en] = spoken.find(([each]) => seconds >= 2 * each || seconds === each) ?? [1, '秒', 'second'];
  const count = Math.floor(seconds / size);
  return t(`${count} ${zh}`, `${count} ${en}${count === 1 ? '' : 's'}`);
}
