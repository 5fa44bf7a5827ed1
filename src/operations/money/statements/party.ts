// Who paid or was paid, as far as a name and a memo tell.
import type { Id } from '../../../domain/ids.ts';
import { comparable, isMasked, mayBeSame, visibleEnds } from '../../../domain/names.ts';
import { onceFor } from '../../../domain/once.ts';

/** `full` is a name that can prove who it was. `names` are all that the text may stand for, masked or not. */
export interface Party {
  full: string | undefined;
  names: readonly string[];
}

const accountNumber = /[\w.*+-]+@[\w.*-]+|(?:\d|(?<![\p{L}*])\*+(?=\d))[\d* -]{2,}\d\**/gu;
const bankOrChannel =
  /(?<=^|[\s(/|,_—-])(?:[^\s(/|,_—-]+(?:银行|支行|分行|信用社)|(?:(?:支付宝|微信|财付通|云闪付|银联|网联)(?:转账|支付)?|alipay|wechat|tenpay|unionpay)(?=$|[\s()/|,:_—-]))/giu;

/** A name may be joined to an account or a channel. Beside anything else, as in `nickname(name)`, no part is proof. */
export function partyIn(text: string): Party {
  if (/^\*?[\u4e00-\u9fff]+$/.test(text) && text.search(bankOrChannel) < 0)
    return { full: isMasked(text) ? undefined : text, names: [text] };
  const names = text
    .slice(0, 200)
    .normalize('NFKC')
    .replace(accountNumber, '/')
    .replace(bankOrChannel, '/')
    .split(/[()[\]【】<>/|,;:]/)
    .map((part) => comparable(part).replace(/^[-_—]+|[-_—]+$/g, ''))
    .filter((part) => /[^*]/.test(part));
  const [only = '', ...others] = names;
  return { full: only && others.length === 0 && !isMasked(only) ? only : undefined, names };
}

export const accountIn = (name: string): string => (/[\d@]/.test(name) && name.match(accountNumber)?.[0]) || '';

export const mayBeOne = (a: Party, b: Party): boolean =>
  a.names.some((name) => b.names.some((other) => mayBeSame(name, other)));

/** Not a part of a date, a decimal or a masked account, nor a sum of money. */
const wholeNumber = /(?<![\d*¥$]|\d[.:/-]|尾号)\d+(?![\d*元块]|[.:/-]\d)/g;
const none: readonly Id[] = [];

export const numbersIn = (memo: string): readonly Id[] =>
  (/\p{N}/u.test(memo) && memo.normalize('NFKC').match(wholeNumber)) || none;

const maskOf = (start: string, end: string) => `${start.slice(0, 1)}*${end.slice(-1)}`;
const masksOf = (name: string) => [maskOf(name, ''), maskOf('', name), maskOf(name, name), '*'];

/** For an index: two parties that may be one share a key between where one is filed and where the other is sought. */
export const filedUnder = onceFor(({ names }: Party) =>
  names.flatMap((name) => (isMasked(name) ? ['?', `?${maskOf(...visibleEnds(name))}`] : [name, ...masksOf(name)])),
);

export const soughtUnder = onceFor(({ names }: Party) =>
  names.flatMap((name) =>
    isMasked(name) ? ['?', maskOf(...visibleEnds(name))] : [name, ...masksOf(name).map((mask) => `?${mask}`)],
  ),
);
