import { t } from './phrase.ts';

const escapeSequences =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b[\]P^_X]|[\x90\x9d])[^\x07\x1b\x90\x9c\x9d]*(?:\x07|\x1b\\|\x9c)/g;
const invisible =
  /[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]|\p{Cs}/gu;
const suspect = /[^\x20-\x7e\u3000-\u9fff\uff01-\uff5e]/;

/** Text that cannot steer a terminal. Line breaks are kept. */
export function cleanLines(text: string): string {
  if (!suspect.test(text)) return text;
  return text
    .replace(escapeSequences, '')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(invisible, '')
    .replaceAll('\t', ' ');
}

/** Text that cannot steer a terminal, on one line. */
export const clean = (text: string): string => cleanLines(text).replaceAll('\n', ' ');

/** JSON text with the characters that a terminal would act on written as escapes; its value is unchanged. */
export const cleanJson = (json: string): string =>
  json.replace(
    /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Node puts this character in the place of bytes that are not UTF-8. */
export const isUndecodable = (text: string): boolean => text.includes('\ufffd');

// The Chinese ends in English, as a terminal that is set to GBK cannot show it.
export const undecodable = t(
  '文字含有无法解码的字节，不会发送：终端可能在用 GBK。请改为 UTF-8 后重新输入 (Not sent: set the terminal to UTF-8)',
  'The text has undecodable bytes and is not sent: the terminal may be using GBK. Set it to UTF-8 and type it again',
);
