import { InputError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { field } from '../../engine/declare/fields.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import { type Phrase, t } from '../../text/phrase.ts';

export const amount = (label: Phrase, rules: Parameters<typeof field.decimal>[1] = {}) => field.decimal(label, rules);
export const percent = (label: Phrase) => field.decimal(label, { unit: '%', max: 100 });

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
