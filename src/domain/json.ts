import { isSafeNumber, LosslessNumber, stringify } from 'lossless-json';
import { Money } from './money.ts';
import { isoTime } from './time.ts';

export { LosslessNumber };

// A double holds any 15 digits exactly, so text with only shorter numbers needs no second look.
const longNumber = /(?:^|[:,[])\s*-?[\d.]{16}/;

/** Valid JSON, with quotes around its long numbers. */
function withLongNumbersQuoted(text: string): string {
  const parts: string[] = [];
  const next = /"|-?\d[\d.e+-]*/gi;
  let copied = 0;
  for (let found = next.exec(text); found; found = next.exec(text)) {
    const [token] = found;
    if (token === '"') {
      let at = next.lastIndex;
      while (text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
      next.lastIndex = at + 1;
    } else if (token.length > 15 && !isSafeNumber(token)) {
      parts.push(text.slice(copied, found.index), `"${token}"`);
      copied = next.lastIndex;
    }
  }
  return copied === 0 ? text : parts.join('') + text.slice(copied);
}

/** A number that is a string in the `quoted` reading of the same text takes its digits from there. */
function withDigits(value: unknown, quoted: unknown): unknown {
  if (typeof value === 'number') return typeof quoted === 'string' ? new LosslessNumber(quoted) : value;
  if (typeof value !== 'object' || value === null) return value;
  const [own, other] = [value, quoted] as [Record<string, unknown>, Record<string, unknown>];
  for (const key of Object.keys(own)) own[key] = withDigits(own[key], other[key]);
  return value;
}

/**
 * Numbers that a double would round come back as LosslessNumber. The library's own parser is not used: it builds
 * strings a character at a time, which takes some 40 bytes for each.
 */
export function parseJson(text: string): unknown {
  const value = JSON.parse(text);
  const quoted = longNumber.test(text) ? withLongNumbersQuoted(text) : text;
  return quoted === text ? value : withDigits(value, JSON.parse(quoted));
}

/** Money is written as an exact number and a Date as Beijing ISO time. */
export function stringifyJson(value: unknown, indent?: number): string {
  return stringify(withExactValues(value), null, indent) ?? 'null';
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof LosslessNumber);

/** An object of JSON's, and no amount, date or file. */
export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

function withExactValues(value: unknown): unknown {
  if (value instanceof Money) return new LosslessNumber(value.text);
  if (value instanceof Date) return isoTime(value);
  if (Array.isArray(value)) return value.map(withExactValues);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withExactValues(item)]));
}
