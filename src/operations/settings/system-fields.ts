// A field is named by its item's key. A switch is the item's status; anything else is its value.

import { field } from '../../engine/declare/fields.ts';
import { type Fields, section } from '../../engine/declare/form.ts';
import { option } from '../../engine/declare/options.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { merged, rowFields } from './field-table.ts';
import { amount, count, percent } from './figures.ts';

/** Each mode is an item of its own, and exactly one is on. */
export const returnModes = [
  option('return_when_any_cashout', 'any', t('任意金额可回分', 'any amount')),
  option('return_all_when_cashout_gt', 'all-below', t('低于门槛时全回', 'all, below the threshold')),
  option('return_all_when_cashout', 'all', t('每次下分全回', 'all, every time')),
];

export const limitsType = 'cashout_type_status';

const withdrawalTypes: Record<string, Phrase> = {
  aliPay: t('支付宝', 'Alipay'),
  wePay: t('微信', 'WeChat'),
  qqPay: 'QQ',
  unionPay: t('银联', 'UnionPay'),
  dingPay: 'USDT',
};

export const limitFields = (keys = Object.keys(withdrawalTypes)) =>
  section(
    t('下分方式和限额', 'Withdrawal types and limits'),
    merged(
      keys.map((key) =>
        rowFields(withdrawalTypes[key] ?? key, [key], {
          status: field.switch(t('开关', 'Switch')),
          min: amount(t('最小金额', 'Minimum')),
          max: amount(t('最大金额', 'Maximum')),
        }),
      ),
    ),
  );

export const generalFields: Fields<AnyValues> = {
  ...section(t('维护', 'Maintenance'), {
    weihuStatus: field.switch(t('系统维护', 'Under maintenance')),
    weihuMessage: field.lines(t('维护提示', 'Maintenance message')),
  }),
  ...section(t('限制', 'Restrictions'), {
    closePayment: field.switch(t('关闭上分', 'Stop top-ups')),
    closeCashout: field.switch(t('关闭下分', 'Stop withdrawals')),
    closeLogin: field.switch(t('关闭登录', 'Stop sign-ins')),
    closeRegister: field.switch(t('关闭注册', 'Stop registration')),
    closeBuyMessage: field.switch(t('关闭投注消息', 'Stop bet messages')),
    buy_min: amount(t('最低投注', 'Minimum bet')),
    talk_limit: amount(t('聊天投注所需余额', 'Balance to bet in chat')),
    showAccountByHadCashoutAccount: field.switch(t('有下分账户才显示收款账号', 'Pay-in needs a payout account')),
  }),
  ...section(t('下分规则', 'Withdrawal rules'), {
    cashout_user_level: field.choice(t('可下分的最低等级', 'Lowest level to withdraw'), [
      option('0', 'unverified', t('未认证', 'unverified')),
      option('1', 'verified', t('已认证', 'verified')),
    ]),
    cashout_times: count(t('每日下分次数', 'Withdrawals a day'), { unit: t('次', 'times') }),
    cashout_when_zuhe: percent(t('组合投注占比', 'Share of combination bets')),
    cashout_when_paynum: count(t('上分后须投注', 'To play after a top-up'), { unit: t('期', 'rounds') }),
    cantChangeCashoutAccount: field.switch(t('禁止修改下分账户', 'Lock payout accounts')),
    returnMode: field.choice(t('回分规则', 'Withdrawal returns'), returnModes),
    return_all_when_cashout_gt: amount(t('全回门槛', 'Return threshold')),
  }),
};

const source = (name: string, zh: string, en: string) => ({
  [`game_${name}_api_status`]: field.choice(t(`${zh}开奖来源`, `${en}: source`), [
    option(true, 'default', t('默认接口', 'the default interface')),
    option(false, 'other', t('其他接口', 'another interface')),
  ]),
  [`game_${name}_api_other`]: field.text(t(`${zh}其他接口`, `${en}: other interface`)),
});

export const interfaceFields: Fields<AnyValues> = {
  ...section(t('开奖接口', 'Draw results'), {
    ...source('beijing', '北京', 'Beijing'),
    ...source('kanada', '加拿大', 'Canada'),
  }),
  ...section(t('消息', 'Messages'), {
    message_api_status: field.switch(t('消息接口', 'Message API')),
    sms_status: field.switch(t('短信', 'SMS')),
  }),
};

export const secretFields = (keys: readonly string[]): Fields<AnyValues> =>
  section(
    t('密钥', 'Secrets'),
    Object.fromEntries(
      keys.map((key) => [key, field.secret(key === 'app_secret' ? t('应用密钥', 'App secret') : key)]),
    ),
  );
