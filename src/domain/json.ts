import { isSafeNumber, LosslessNumber, parse, stringify } from 'lossless-json';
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
