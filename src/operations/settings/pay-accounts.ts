import { typedLike, withTypedChanges } from '../../api/http/saving.ts';
import { fieldOf, idNumber } from '../../api/http/wire.ts';
import {
  deletePayAccount,
  type PayAccount,
  type PayType,
  savePayAccount,
  savePayAccountState,
} from '../../api/settings/pay-accounts.ts';
import { existing } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { findAmong, readable, type Slot } from '../../domain/unreadable.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { type AnyValues, defineCreator, defineEditor } from '../../engine/edit/editor.ts';

import { asOneEdit } from '../../engine/edit/slips.ts';
import { deletedMessages, editLabel } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { type Change, skipped } from '../../engine/write/plan.ts';
import { joined, t } from '../../text/phrase.ts';
import { amount, checkOrder } from './figures.ts';
import { payTypes } from './names.ts';
import { accountSlots, planSwitch, readPayAccounts, slipsOnHiding } from './receiving.ts';

export type { PayAccount, PayType };

export const payAccountsTitle = t('收款账号', 'Pay accounts');

const findPayAccount = async (session: Session, id: Id, type?: Id) =>
  existing(
    await findAmong(readPayAccounts(session, type), (account) => account.id === id),
    joined([payAccountsTitle, id]),
  );

export const payAccountFields = {
  title: field.text(t('标题', 'Title'), { required: t('请输入标题', 'Enter a title') }),
  payName: field.text(t('支付姓名', 'Account name'), { required: t('请输入支付姓名', 'Enter the account name') }),
  payNo: field.text(t('支付账号', 'Account number'), { required: t('请输入支付账号', 'Enter the account number') }),
  minBalance: amount(t('最小限制', 'Minimum'), { required: t('请输入最小限制', 'Enter the minimum'), flag: 'min' }),
  maxBalance: amount(t('最大限制', 'Maximum'), { required: t('请输入最大限制', 'Enter the maximum'), flag: 'max' }),
  qrName: field.text(t('二维码名称', 'QR name')),
  qrCode: field.image(t('二维码', 'QR picture')),
  remark: field.text(t('备注', 'Remark'), { required: t('请输入备注', 'Enter a remark') }),
  state: field.switch(t('显示', 'Shown'), { initial: 'on' }),
};

const check = (values: AnyValues, changes: AnyValues) => checkOrder(values, changes, 'minBalance', 'maxBalance');
const describe = ({ id, title }: PayAccount) => joined([t('收款账号', 'Pay account'), id, title]);

export const payAccountEditor = (account: PayAccount) =>
  defineEditor<PayAccount, AnyValues>({
    action: 'pay-accounts.set',
    title: describe(account),
    id: account.id,
    read: (session) => findPayAccount(session, account.id, account.payType),
    fields: payAccountFields,
    check,
    slips: slipsOnHiding(account.payType, account.id),
    // The details go first, so that an account is never shown with its old number.
    parts: [
      {
        takes: (name) => name !== 'state',
        save: ({ api }, fresh, changes) => savePayAccount(api, withTypedChanges(fresh.wire, changes)),
      },
      {
        kind: 'state',
        save: ({ api }, fresh, changes) => savePayAccountState(api, withTypedChanges(fresh.wire, changes)),
      },
    ],
  });

export const payAccountCreator = (type: PayType) =>
  defineCreator<Slot<PayAccount>, AnyValues>({
    action: 'pay-accounts.add',
    title: joined([t('添加收款账号', 'Add a pay account'), type.name], ' · '),
    list: (session) => accountSlots(session, type.id),
    fields: payAccountFields,
    check,
    save: ({ api }, values, siblings) =>
      savePayAccount(api, {
        id: 0,
        payType: idNumber(type.id),
        ...values,
        state: typedLike(fieldOf((readable(siblings)[0] ?? type).wire, 'state'), values.state),
      }),
  });

const showOrHide = defineAction<PayAccount>({
  label: t('显示/隐藏', 'Show/hide'),
  key: 'v',
  on: 'row',
  async plan(session, [row]) {
    const account = existing(row, payAccountsTitle);
    return planSwitch(session, payAccountEditor(account), account.state);
  },
});

async function deletion(session: Session, account: PayAccount): Promise<Change[]> {
  const isThere = async () => (await readPayAccounts(session, account.payType)).some(({ id }) => id === account.id);
  const again = () => slipsOnHiding(account.payType, account.id)(session, { state: false });
  const change: Change = {
    id: account.id,
    label: joined([describe(account), account.payName, account.payNo]),
    recheck: async () => ((await isThere()) ? undefined : skipped(t('已被删除', 'Already deleted'))),
    send: () => deletePayAccount(session.api, account.id),
    readBack: async () => ((await isThere()) ? 'absent' : 'applied'),
  };
  return asOneEdit([change], { found: await again(), again });
}

const deletePayAccounts = defineAction<PayAccount>({
  label: t('删除', 'Delete'),
  key: 'd',
  verb: verb('delete <id>', t('删除收款账号', 'Delete an account'), '2'),
  on: 'row',
  plan: async (session, accounts) => ({
    action: 'pay-accounts.delete',
    title: t('删除收款账号', 'Delete a pay account'),
    messages: deletedMessages,
    alwaysReadBack: true,
    changes: (await Promise.all(accounts.map((account) => deletion(session, account)))).flat(),
  }),
});

const column = columnsOf<PayAccount>();
const labelOf = (name: keyof typeof payAccountFields) => payAccountFields[name].label;
const shownOrHidden = [
  option(true, 'on', t('显示', 'shown'), 'good'),
  option(false, 'off', t('隐藏', 'hidden'), 'muted'),
];

export const payAccountList = defineList({
  title: payAccountsTitle,
  verb: verb('list', t('列出收款账号', 'List the accounts'), '--type 1'),
  filters: { type: optional(field.named(t('支付类型', 'Pay type'), payTypes)) },
  columns: [
    column.id('id', t('编号', 'No.'), { rank: 6 }),
    column.choice('payType', t('类型', 'Type'), payTypes, { rank: 1 }),
    column.text('title', labelOf('title'), { rank: 7 }),
    column.text('payName', labelOf('payName'), { rank: 4 }),
    column.id('payNo', labelOf('payNo'), { rank: 8 }),
    column.money('minBalance', labelOf('minBalance')),
    column.money('maxBalance', labelOf('maxBalance')),
    column.text('qrName', labelOf('qrName'), { only: 'detail' }),
    column.text('qrCode', labelOf('qrCode'), { only: 'detail' }),
    column.text('remark', labelOf('remark'), { rank: 2 }),
    column.choice('state', t('状态', 'State'), shownOrHidden, { rank: 9 }),
  ],
  id: ({ id }) => id,
  fetch: async (session, { type }, page) => pageOf(await accountSlots(session, type), page),
  actions: [showOrHide, deletePayAccounts],
  editors: [
    {
      key: 'e',
      label: editLabel,
      editor: payAccountEditor,
      fields: payAccountFields,
      verbs: [
        verb('set <id>', t('修改收款账号', 'Change an account'), '1 --max 30000'),
        ...stateVerbs('1', {
          unhide: ['on', t('向玩家显示收款账号', 'Make an account visible to players')],
          hide: ['off', t('对玩家隐藏收款账号', 'Hide an account from players')],
        }),
      ],
    },
  ],
  preview: { image: ({ qrCode }) => qrCode },
});
