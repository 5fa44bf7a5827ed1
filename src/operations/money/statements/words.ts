// What the cells of a statement say, in the words of banks and wallets.
import { unguarded } from '../../../engine/files/cells.ts';

/** A cell without its padding and guards. Dashes and a slash stand for nothing. */
export function bareCell(cell = ''): string {
  const text = cell && unguarded(cell).trim();
  return /^(\/|[-—–]+)$/.test(text) ? '' : text;
}

export type Way = 'in' | 'out' | 'neither';

const ways: Record<Way, RegExp> = {
  in: /^(收入?|入|进|[入进来收][账帐款]|[转汇存]入|[贷貸]方?|in|income|incoming|credit|cr|c|\+)$/i,
  out: /^(支出?|出|付|[出往][账帐]|[付支]款|[转汇取]出|支取|借方?|out|expense|outgoing|debit|dr|d|-)$/i,
  neither: /^(不计收支|中性交易|其他|\/)$/,
};

/** A bank may say it twice, as in `贷 Cr`. */
export function wayOf(cell: string): Way | undefined {
  const parts = unguarded(cell).match(/\p{Script=Han}+|[a-z]+|^[-+/]$/giu) ?? ['/'];
  return (['in', 'out', 'neither'] as const).find((way) => parts.every((part) => ways[way].test(part)));
}

export const spending = /支出|[转汇取]出|支取|取[款现]|消费|提现|代付/;

export const complete = /^(交易成功|支付成功|已收钱|已存入零钱|已转入零钱通|已到账|success|completed)$/i;

/** In a column beside the status proper, such as the state of the funds. */
export const untroubled = /^(|已收入|已支出|已入账|已?完成|成功|正常|ok|normal|posted|settled)$/i;

export const troubled =
  /^(交易|支付|转账|入账)?(已?(失败|关闭|取消|冻结|过期|拒绝|作废)|处理中|待.{2,4}|等待.*|未(完成|到账|入账))$|^(fail(ed|ure)?|pending|processing|cancell?ed|closed|declined|rejected|void(ed)?|on hold)$/i;

export const reversal =
  /退[款汇匯回还還票货]|已退|[冲沖][正销銷账帐回]|被冲|红冲|撤[销銷消回]|抹[账帐]|refund|revers|\breturn|charge ?back/i;

/** In a column about refunds. */
export const noRefund = /^(|[¥+-]*0*\.?0*元?|否|无|未.*|无.*|正常|no?|none|false)$/i;

export const yuan = /^(人民币元?|人民幣|元|rmb|cny|yuan|156|(cn)?¥|[\s/()[\]-])+$/i;

export const otherCurrency =
  /^[a-z]{0,3}(?!¥)\p{Sc}$|^jp¥$|^(hkd|usdt?|eur|jpy|gbp|twd|mop|sgd|aud|cad|nzd|chf|krw|thb|myr|php|vnd|idr|inr|rub|aed|btc|eth)$|^(?!人民)\p{Script=Han}{1,4}[元币幣镑圆]$|^(美金|泰铢|卢布)$/iu;
