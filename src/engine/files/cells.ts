import { InputError } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { type Money, parseAmount, withoutCurrency } from '../../domain/money.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { t } from '../../text/phrase.ts';
import type { Sheet } from './sheet.ts';

/** Undoes what keeps a spreadsheet from reading a cell as a number: a leading quote or backtick, or `="10001"`. */
export const unguarded = (cell: string): string => normalizeTyped(cell).replace(/^(?:['`]|=?"(.*)"$)/, '$1');

/** A spreadsheet may write an id as `10001.0` or `10,001`. */
export const parseIdCell = (cell: string): Id =>
  parseId(
    unguarded(cell)
      .replace(/^(\d+)\.0$/, '$1')
      .replace(/^\d{1,3}(,\d{3})+$/, (grouped) => grouped.replaceAll(',', '')),
  );

const decimalComma = /^[-+]?(\d+|\d{1,3}([. ]\d{3})+),\d\d?$/;
const loneComma = /^[-+]?[1-9]\d{0,2},\d{3}$/;

const bare = (cell: string) => withoutCurrency(unguarded(cell));

/** A reader for the amounts of one file. `1,200` is twelve hundred unless the file may use commas for decimals. */
export function amountReader({ separator }: Sheet, cells: readonly string[]): (cell: string) => Money {
  const texts = cells.map(bare);
  const usesPoint = texts.some((text) => /\.\d\d?$/.test(text));
  const commaIsDoubtful = texts.some((text) => decimalComma.test(text)) || (separator === ';' && !usesPoint);
  return (cell) => {
    const text = bare(cell);
    if (decimalComma.test(text)) return parseAmount(text.replace(/[. ]/g, '').replace(',', '.'));
    if (commaIsDoubtful && loneComma.test(text)) {
      const whole = text.replace(',', '');
      throw new InputError(
        t(
          `金额 ${text} 有两种读法；若是整数请写 ${whole}`,
          `The amount ${text} can be read two ways; for the whole number write ${whole}`,
        ),
      );
    }
    return parseAmount(text);
  };
}

export const isNumeric = (cell: string): boolean => /^[-+]?\d[\d.,]*$/.test(bare(cell));
