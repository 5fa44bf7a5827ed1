import { listUsers, payAccountsOf, type User } from '../api/members.ts';
import type { Id } from '../domain/ids.ts';
import { findRow } from '../domain/paging.ts';
import { t } from '../text/phrase.ts';
import { option } from './declare/options.ts';
import type { Session } from './session.ts';

export const accountTypes = [
  option('1', 'alipay', t('支付宝', 'Alipay')),
  option('2', 'wechat', t('微信', 'WeChat')),
  option('3', 'qq', 'QQ'),
  option('4', 'bank', t('银行卡', 'Bank')),
  option('5', 'usdt', 'USDT'),
  option('6', 'unionpay', t('云闪付', 'UnionPay')),
];

export const noSuchPlayer = t('UId不存在', 'No player has this ID');

export const findPlayer = ({ api }: Session, id: Id): Promise<User | undefined> =>
  findRow(
    (page) => listUsers(api, { by: 'id', value: id }, page),
    (row) => row.id === id,
  );

export const payAccounts = ({ api }: Session, id: Id) => payAccountsOf(api, id);
