import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { normalizeTyped } from './typed.ts';

export interface Bounds {
  min?: number;
  max?: number;
}

export function parseWhole(typed: string, { min = 0, max = 2 ** 31 - 1 }: Bounds = {}): number {
  const text = normalizeTyped(typed).replace(/(?<=\d),(?=\d{3}(,|$))/g, '');
  if (!/^-?\d+$/.test(text)) throw new InputError(t(`该项必须输入数字：${typed}`, `Not a whole number: ${typed}`));
  const value = Number(text);
  if (value < min || value > max) {
    throw new InputError(t(`必须在 ${min} 到 ${max} 之间：${text}`, `Must be from ${min} to ${max}: ${text}`));
  }
  return value;
}
