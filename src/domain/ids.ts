import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { normalizeTyped } from './typed.ts';

/** Decimal digits. Ids may pass 2^53, so they are never numbers. */
export type Id = string;

export const largestId = 2n ** 63n - 1n;

export function parseId(typed: string): Id {
  const text = normalizeTyped(typed);
  if (!text) throw new InputError(t('ID不能为空', 'The ID is required'));
  if (/^\d(\.\d+)?e\+?\d+$/i.test(text)) {
    throw new InputError(
      t(`ID 被表格软件写成了科学计数法：${text}`, `A spreadsheet turned this ID into scientific notation: ${text}`),
    );
  }
  if (!/^\d+$/.test(text)) throw new InputError(t(`该项必须输入数字：${text}`, `An ID has digits only: ${text}`));
  // Converting millions of digits takes seconds, and twenty are already too many.
  const id = BigInt(text.replace(/^0+/, '').slice(0, 20));
  if (id === 0n || id > largestId) throw new InputError(t(`ID 超出范围：${text}`, `The ID is out of range: ${text}`));
  return String(id);
}

export const compareIds = (a: Id, b: Id): number => a.length - b.length || (a < b ? -1 : Number(a > b));
