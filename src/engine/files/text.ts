import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import { InputError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';

const includeEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'gb18030'];

/** Up to the end of the line that shows the encoding. In a statement that is the bank's own title or header. */
const openingOf = (bytes: Buffer) =>
  bytes.subarray(0, /^(?:[\0-\x7f]*[\x80-\xff]){16}[^\n]*/.exec(bytes.toString('latin1', 0, 4096))?.[0].length);

/** `hasMemos`: payers wrote parts of it, and a memo that was cut in mid-character must not cost the other lines. */
export function decodeText(bytes: Buffer, { hasMemos = false } = {}): string {
  const { encoding } = chardet.detect(hasMemos ? openingOf(bytes) : bytes, {
    includeEncodings,
    noMatchEncoding: 'gb18030',
    maxBytes: bytes.length + 1,
  });
  const text = encoding ? iconv.decode(bytes, encoding.replace(/-sig$/i, '')) : '\0';
  if (encoding && hasMemos) return text;
  // Nothing is paid from a guess. A replacement character is allowed only where the file itself has one.
  if (!/[\0\p{Cs}]/u.test(text) && (!text.includes('\ufffd') || isUtf8(bytes))) return text;
  throw new InputError(
    t(
      '不是 UTF-8、UTF-16 或 GB18030 文本，或其中有损坏的字；请打开后另存为 UTF-8',
      'The file is not UTF-8, UTF-16 or GB18030 text, or has a broken character; open it, and save it as UTF-8',
    ),
  );
}
