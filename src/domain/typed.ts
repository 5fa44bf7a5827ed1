import { isUndecodable, undecodable } from '../text/clean.ts';
import { InputError } from './errors.ts';

/** Passes on an argument or an answer, unless the terminal sent bytes that are not UTF-8. */
export function decodable(text: string): string {
  if (isUndecodable(text)) throw new InputError(undecodable);
  return text;
}

const needsUndoing = /[\uff01-\uff5e\uffe5\u3000\u00a0\u200b-\u200f\u202a-\u202f\ufeff\u2212]/;

/** Undoes what input methods and copying add: full-width forms, invisible marks, outer spaces. */
export const normalizeTyped = (text: string): string =>
  !needsUndoing.test(text)
    ? text.trim()
    : text
        .replace(/[\uff01-\uff5e\uffe5\u3000\u00a0\u202f]/g, (character) => character.normalize('NFKC'))
        .replace(/[\u200b-\u200f\u202a-\u202e\ufeff]/g, '')
        .replaceAll('\u2212', '-')
        .trim();
