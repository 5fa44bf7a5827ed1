import { t } from './phrase.ts';

/** Node puts this character in the place of bytes that are not UTF-8. */
export const isUndecodable = (text: string): boolean => text.includes('\ufffd');

// The Chinese ends in English, as a terminal that is set to GBK cannot show it.
export const undecodable = t(
  '文字含有无法解码的字节，不会发送：终端可能在用 GBK。请改为 UTF-8 后重新输入 (Not sent: set the terminal to UTF-8)',
  'The text has undecodable bytes and is not sent: the terminal may be using GBK. Set it to UTF-8 and type it again',
);
