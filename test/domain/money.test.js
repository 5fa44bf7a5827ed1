import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseId } from '../../src/domain/ids.ts';
import { parseJson, stringifyJson } from '../../src/domain/json.ts';
import { Money, parseAmount } from '../../src/domain/money.ts';

const cents = fc.bigInt({ min: 1n, max: 10n ** 14n - 1n });
const decimal = (value) => `${value / 100n}.${String(value % 100n).padStart(2, '0')}`;
const fullWidth = (text) =>
  text.replace(/[!-~]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));

test('sums are exact', () => {
  fc.assert(
    fc.property(fc.array(cents), (amounts) => {
      const total = amounts.reduce((sum, amount) => sum + amount, 0n);
      expect(Money.sum(amounts.map((amount) => Money.of(decimal(amount)))).plain()).toBe(decimal(total));
    }),
  );
});

test('an amount reads the same however it is typed', () => {
  fc.assert(
    fc.property(cents, (value) => {
      const shown = Money.of(decimal(value)).format();
      for (const typed of [decimal(value), shown, fullWidth(shown), ` ￥${shown} `, `${shown}元`])
        expect(parseAmount(typed).plain()).toBe(decimal(value));
    }),
  );
});

test.each([
  ['', 'required'],
  ['0', 'above zero'],
  ['-5', 'above zero'],
  ['abc', 'not a number'],
  ['1e3', 'not a number'],
  ['.', 'not a number'],
  ['1.005', 'two decimals'],
  ['1,00', 'comma'],
  ['0,100', 'comma'],
  ['1234567890123', '12 whole digits'],
])('the amount %j is refused', (typed, cause) => {
  expect(() => parseAmount(typed)).toThrow(cause);
});

test('JSON keeps every digit', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 0n, max: 2n ** 63n }), cents, (id, amount) => {
      const parsed = parseJson(`{"id":${id},"amount":${decimal(amount)}1}`);
      expect(stringifyJson([parsed.id, Money.of(String(parsed.amount))])).toBe(`[${id},${decimal(amount)}1]`);
    }),
  );
});

test('ids', () => {
  expect(parseId(' ００１２ ')).toBe('12');
  for (const bad of ['', '0', '-1', '1.5', '12a', '1.0003E+4', '9223372036854775808'])
    expect(() => parseId(bad)).toThrow(/ID/);
});
