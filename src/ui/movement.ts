import { useRef } from 'react';
import { t } from '../text/phrase.ts';
import type { Binding } from './keys.tsx';

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Where a cursor stands: on its item, or at the top if that has gone. */
export const indexOrFirst = <T>(items: readonly T[], isIt: (item: T) => boolean): number =>
  Math.max(0, items.findIndex(isIt));

/** The keys that move through `count` items, the same everywhere. */
export function movementKeys(
  index: number,
  count: number,
  pageLength: number,
  moveTo: (index: number) => void,
): Binding[] {
  const to = (target: number) => () => void moveTo(clamp(target, 0, count - 1));
  return [
    { keys: ['down', 'j'], label: t('下移', 'Down'), onPress: to(index + 1) },
    { keys: ['up', 'k'], label: t('上移', 'Up'), onPress: to(index - 1) },
    { keys: ['pagedown'], label: t('下一屏', 'A screen down'), onPress: to(index + pageLength) },
    { keys: ['pageup'], label: t('上一屏', 'A screen up'), onPress: to(index - pageLength) },
    { keys: ['g', 'home'], label: t('到开头', 'To the top'), onPress: to(0) },
    { keys: ['G', 'end'], label: t('到末尾', 'To the end'), onPress: to(count - 1) },
  ];
}

const shortestLeaping = 12;

/**
 * The first of `length` visible items, keeping `index` in sight. A tall window leaps by half its length: moving it a
 * row at a time would send the whole list over the link again for every key.
 */
export function useWindow(index: number, count: number, length: number): number {
  const first = useRef(0);
  const inSight = clamp(first.current, index - length + 1, index);
  const leaps = inSight !== first.current && length >= shortestLeaping;
  first.current = clamp(leaps ? index - Math.floor(length / 2) : inSight, 0, Math.max(0, count - length));
  return first.current;
}
