import { InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { field } from '../../engine/declare/fields.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import { type Phrase, t } from '../../text/phrase.ts';

type Rules = Parameters<typeof field.decimal>[1];

// Odds are tuned by hundredths and rates by points, while a limit may well be doubled.
export const odds = (label: Phrase, rules: Rules) => field.decimal(label, { farAt: 1.5, ...rules });
export const percent = (label: Phrase) => field.decimal(label, { farAt: 2, unit: '%', max: 100 });
export const amount = (label: Phrase, rules: Rules = {}) => field.decimal(label, { farAt: 5, ...rules });
export const count = (label: Phrase, rules: Parameters<typeof field.whole>[1] = {}) =>
  field.whole(label, { farAt: 5, ...rules });

const exact = (value: unknown) =>
  typeof value === 'number' ? Money.of(value) : value instanceof Money ? value : undefined;

/** Where either of a pair was changed, the maximum must not be below the minimum. */
export function checkOrder(values: AnyValues, changes: AnyValues, minName: string, maxName: string): void {
  const [min, max] = [exact(values[minName]), exact(values[maxName])];
  if ((minName in changes || maxName in changes) && min && max && min.exceeds(max)) {
    const message = t('最大值不能小于最小值，请检查!', 'The maximum must not be below the minimum; please check!');
    throw new InputError(message, maxName in changes ? maxName : minName);
  }
}
