import { isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json';
import { t } from '../text/phrase.ts';
import { InputError } from './errors.ts';
import { Money } from './money.ts';
import { isoTime } from './time.ts';

export { LosslessNumber };

// A double holds any 15 digits exactly, so shorter numbers can take the much faster native parser.
const longNumber = /(?:^|[:,[])\s*-?[\d.]{16}/;

/** Numbers that a double would round come back as LosslessNumber. */
export function parseJson(text: string): unknown {
  if (!longNumber.test(text)) return JSON.parse(text);
  return parse(text, null, (digits) => (isSafeNumber(digits) ? Number(digits) : new LosslessNumber(digits)));
}

const deepest = 64;
const mostItems = 100_000;
const mostValues = 1_500_000;

/** For JSON from a file, before it is parsed: the parser would spend seconds and gigabytes on what this refuses. */
export function checkJsonLimits(text: string): void {
  /** The commas so far in each array or object that is open. */
  const open: number[] = [];
  let [values, inString] = [0, false];
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === '\\') index++;
      else inString = character !== '"' && character !== '\n';
    } else if (character === '"') inString = true;
    else if (character === ']' || character === '}') open.pop();
    else if (character === '[' || character === '{') {
      values++;
      if (open.push(0) > deepest)
        throw new InputError(t('JSON 嵌套超过 64 层的上限', 'The JSON is nested beyond the limit of 64 levels'));
    } else if (character === ',' && open.length > 0) {
      values++;
      const commas = (open.pop() ?? 0) + 1;
      open.push(commas);
      if (commas >= mostItems)
        throw new InputError(
          t('JSON 超过 100,000 行或字段的上限', 'The JSON is over the limit of 100,000 rows or fields'),
        );
    }
    if (values > mostValues)
      throw new InputError(t('JSON 超过 1,500,000 个值的上限', 'The JSON is over the limit of 1,500,000 values'));
  }
}

/** Money is written as an exact number and a Date as Beijing ISO time. */
export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(withExactValues(value), null, indent) ?? 'null';
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);

function withExactValues(value: unknown): unknown {
  if (value instanceof Money) return new LosslessNumber(value.text);
  if (value instanceof Date) return isoTime(value);
  if (Array.isArray(value)) return value.map(withExactValues);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withExactValues(item)]));
}
