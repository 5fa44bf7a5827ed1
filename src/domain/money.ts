import Big from 'big.js';
import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { normalizeTyped } from './typed.ts';

const canonical = /^(0|-?[1-9]\d*|-?(0|[1-9]\d*)\.\d*[1-9])$/;

/** An exact decimal amount. */
export class Money {
  static readonly zero = new Money('0');

  /** Plain digits with no exponent and no trailing zeros, so equal amounts have equal text. */
  private constructor(readonly text: string) {}

  static of(decimal: string | number): Money {
    const text = String(decimal);
    return new Money(canonical.test(text) ? text : new Big(text).toFixed());
  }

  static sum(amounts: Iterable<Money | null | undefined>): Money {
    let total = new Big(0);
    for (const amount of amounts) if (amount) total = total.plus(amount.text);
    return Money.of(total.toFixed());
  }

  plus(other: Money): Money {
    return Money.of(new Big(this.text).plus(other.text).toFixed());
  }

  minus(other: Money): Money {
    return Money.of(new Big(this.text).minus(other.text).toFixed());
  }

  abs(): Money {
    return new Money(this.text.replace('-', ''));
  }

  get sign(): -1 | 0 | 1 {
    if (this.text === '0') return 0;
    return this.text.startsWith('-') ? -1 : 1;
  }

  equals(other: Money | null | undefined): boolean {
    return this.text === other?.text;
  }

  exceeds(other: Money): boolean {
    return new Big(this.text).gt(other.text);
  }

  /** `1200.50`: at least two decimals, and never rounded. */
  plain(): string {
    const [whole, fraction = ''] = this.text.split('.');
    return `${whole}.${fraction.padEnd(2, '0')}`;
  }

  /** `1,200.50`, or `+1,200.50` when signed. */
  format({ signed = false } = {}): string {
    const grouped = this.plain().replace(/\d+(?=\.)/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
    return signed && this.sign > 0 ? `+${grouped}` : grouped;
  }
}

const maxWholeDigits = 12;

export const withoutCurrency = (typed: string): string =>
  /^[\d.]*$/.test(typed)
    ? typed
    : normalizeTyped(typed)
        .replaceAll('。', '.')
        .replace(/^([-+]?)(?:¥|RMB|CNY)\s*/i, '$1')
        .replace(/\s*(?:元|¥|RMB|CNY)$/i, '');

/** Reads an amount as a person types it: full-width digits, grouping and a yuan sign are all fine. */
export function parseAmount(typed: string, { allowZero = false } = {}): Money {
  const text = withoutCurrency(typed);
  const fail = (zh: string, en: string) => new InputError(t(`${zh}：${typed.trim()}`, `${en}: ${typed.trim()}`));
  if (!text) throw new InputError(t('操作金额不能为空', 'The amount is required'));

  const match = /^([-+]?)(\d*|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.(\d*))?$/.exec(text);
  if (!match || !/\d/.test(text)) {
    if (/^[\d,.]+$/.test(text) && text.includes(',')) {
      throw fail('金额中逗号的位置不对，小数点请用 "."', 'The comma is misplaced; use "." for decimals');
    }
    throw fail('金额不是数字', 'The amount is not a number');
  }
  const [, sign, grouped = '', fraction = ''] = match;
  const whole = grouped.replace(/[, ]/g, '').replace(/^0+/, '');
  if (fraction.length > 2) throw fail('金额最多两位小数', 'The amount has more than two decimals');
  if (whole.length > maxWholeDigits) {
    throw fail(`金额的整数部分最多 ${maxWholeDigits} 位`, `The amount has more than ${maxWholeDigits} whole digits`);
  }
  const amount = Money.of(`${whole || 0}.${fraction || 0}`);
  if (allowZero && sign === '-') throw fail('金额不能小于 0', 'The amount must not be negative');
  if (!allowZero && (sign === '-' || amount.sign === 0)) throw fail('金额必须大于 0', 'The amount must be above zero');
  return amount;
}

/** Some servers send a change without its sign. The balances around it tell, or failing those its kind. */
export function withSign(change: Money, before: Money | null, after: Money | null, isDebit = false): Money {
  const fell = before && after ? after.plus(change).equals(before) : isDebit;
  return fell && change.sign > 0 ? Money.zero.minus(change) : change;
}
