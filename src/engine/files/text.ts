import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

const includeEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

export function decodeText(bytes: Buffer): string {
  const { encoding } = chardet.detect(bytes, {
    includeEncodings,
    noMatchEncoding: 'gb18030',
    maxBytes: bytes.length + 1,
  });
  const text = encoding ? iconv.decode(bytes, encoding.replace(/-sig$/i, '')) : '\0';
  // Nothing is paid from a guess. A replacement character is allowed only where the file itself has one.
  if (!/[\0\p{Cs}]/u.test(text) && (!text.includes('\ufffd') || isUtf8(bytes))) return text;
  throw new InputError(
    t(
      '不是 UTF-8、UTF-16 或 GB18030 文本，或其中有损坏的字；请打开后另存为 UTF-8',
      'The file is not UTF-8, UTF-16 or GB18030 text, or has a broken character; open it, and save it as UTF-8',
    ),
  );
}
