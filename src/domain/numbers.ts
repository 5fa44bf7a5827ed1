import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { Money } from './money.ts';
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

export interface DecimalRules {
  min?: number | string | undefined;
  max?: number | string | undefined;
  /** The step is one in the last of these decimal places. */
  places?: number;
}

export const stepOf = (places: number): string => (10 ** -places).toFixed(places);

/** An exact decimal within limits, such as odds or a percentage. */
export function parseDecimal(typed: string, { min = 0, max = '999999999999', places = 2 }: DecimalRules = {}): Money {
  const plain = normalizeTyped(typed).replaceAll('。', '.');
  const text = /^[1-9]\d{0,2}(,\d{3})+(\.|$)/.test(plain) ? plain.replaceAll(',', '') : plain;
  if (!/^-?(\d{1,30}\.?\d{0,30}|\.\d{1,30})$/.test(text)) {
    throw new InputError(t(`该项必须输入数字：${typed}`, `Not a number: ${typed}`));
  }
  const value = Money.of(text.replace(/\.$/, ''));
  if (Money.of(min).exceeds(value))
    throw new InputError(t(`不能小于 ${min}：${text}`, `Must be at least ${min}: ${text}`));
  if (value.exceeds(Money.of(max)))
    throw new InputError(t(`不能大于 ${max}：${text}`, `Must be at most ${max}: ${text}`));
  if ((value.text.split('.')[1] ?? '').length > places) {
    const step = stepOf(places);
    throw new InputError(t(`步长为 ${step}：${text}`, `Must be in steps of ${step}: ${text}`));
  }
  return value;
}
