import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

const includeEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'gb18030'];

/** One broken character makes the detector give up UTF-8, so this goes by what most characters are. */
function prevailingEncoding(bytes: Buffer): string {
  if (isUtf8(bytes)) return 'utf-8';
  const start = bytes.findIndex((byte) => byte > 0x7f);
  const sample = bytes.toString('utf8', start, start + 65_536);
  return sample.split(/\p{Script=Han}/u).length > sample.split('\ufffd').length ? 'utf-8' : 'gb18030';
}

/** `mayBeSpoilt`: strangers wrote parts of it, or a memo was cut in mid-character, and the rest is still wanted. */
export function decodeText(bytes: Buffer, { mayBeSpoilt = false } = {}): string {
  // The detector takes these for binary: the Ctrl-Z or zeros that old tools end a file with, and short unmarked UTF-16.
  const body = bytes.subarray(0, bytes.findLastIndex((byte) => byte !== 0 && byte !== 0x1a) + 1);
  const options = { includeEncodings, noMatchEncoding: 'gb18030', maxBytes: body.length + 1 };
  const opening = body.subarray(0, 4096);
  const isWide = opening.filter((byte) => byte === 0).length > opening.length / 10;
  if (mayBeSpoilt) {
    const beginsWide = /^(fffe|feff)/.test(bytes.toString('hex', 0, 2)) || (isWide && opening.indexOf(0) < 64);
    return beginsWide ? iconv.decode(bytes, 'utf-16') : iconv.decode(body, prevailingEncoding(body));
  }
  const encoding = isWide ? 'utf-16' : chardet.detect(body, options).encoding?.replace(/-sig$/i, '');
  const text = encoding ? iconv.decode(bytes, encoding).replace(/[\x1a\0]+$/, '') : '\0';
  if (!/[\0\p{Cs}]/u.test(text) && (!text.includes('\ufffd') || isUtf8(bytes))) return text;
  throw new InputError(t('不是 UTF-8、UTF-16 或 GB18030 文本', 'The file is not UTF-8, UTF-16 or GB18030 text'));
}
