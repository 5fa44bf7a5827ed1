import { typedLike, withTypedChanges } from '../../api/http/saving.ts';
import { fieldOf, idNumber } from '../../api/http/wire.ts';
import {
  deletePayAccount,
  listPayAccounts,
  listPayTypes,
  type PayAccount,
  type PayType,
  savePayAccount,
  savePayAccountState,
  savePayTypeState,
} from '../../api/settings/pay-accounts.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import {
  allOrNone,
  asFarAsRead,
  findAmong,
  mapRows,
  readable,
  type Slot,
  UnreadableRow,
} from '../../domain/unreadable.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { formerly, stateVerbs, verb } from '../../engine/declare/verb.ts';
import { type AnyValues, defineCreator, defineEditor } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import { existing } from '../../engine/existing.ts';
import { deletedMessages, editLabel } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { skipped } from '../../engine/write/plan.ts';
import { joined, t } from '../../text/phrase.ts';
import { amount, checkOrder } from './figures.ts';
import { lastShownAlarms, type Receiving } from './last-shown.ts';
import { payTypes } from './names.ts';

export type { PayAccount, PayType };

export const payAccountsTitle = t('收款账号', 'Pay accounts');
const switchQuestion = t('您确认要切换开关状态吗？', 'Flip this switch?');

export const readPayTypes = ({ api }: Session) => listPayTypes(api);

async function accountSlots({ api }: Session, type?: Id): Promise<(PayAccount | UnreadableRow)[]> {
  const types = type ? [type] : await asFarAsRead(mapRows(listPayTypes(api), ({ id }) => id));
  const lists = await Promise.all(
    types.map(async (id) =>
      id instanceof UnreadableRow
        ? [id]
        : (await asFarAsRead(listPayAccounts(api, id))).filter(
            (slot) => slot instanceof UnreadableRow || slot.payType === id,
          ),
    ),
  );
  return lists.flat();
}

/** Of one type, or of every type. */
export async function readPayAccounts(session: Session, type?: Id): Promise<PayAccount[]> {
  return allOrNone(await accountSlots(session, type));
}

/** A row that cannot be read is not counted on as shown. */
export async function readReceiving(session: Session): Promise<Receiving> {
  const [types, slots] = await Promise.all([asFarAsRead(readPayTypes(session)), accountSlots(session)]);
  return { types: readable(types), accounts: readable(slots) };
}

const alarmsOnHiding =
  (type: Id, account?: Id) =>
  async (session: Session, { state }: AnyValues) =>
    state === false ? lastShownAlarms(await readReceiving(session), { type, account, on: false }) : [];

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
    alarms: alarmsOnHiding(account.payType, account.id),
    // The details go first, so that an account is never shown with its old number.
    parts: [
      {
        takes: (name) => name !== 'state',
        save: ({ api }, fresh, changes) => savePayAccount(api, withTypedChanges(fresh.wire, changes)),
      },
      { save: ({ api }, fresh, changes) => savePayAccountState(api, withTypedChanges(fresh.wire, changes)) },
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

export const findPayType = async (session: Session, id: Id) =>
  existing(await findAmong(readPayTypes(session), (type) => type.id === id), joined([t('支付类型', 'pay type'), id]));

export const payTypeEditor = ({ id, name }: PayType) =>
  defineEditor({
    action: 'pay-accounts.type',
    title: joined([t('支付类型', 'Pay type'), name]),
    id,
    read: (session) => findPayType(session, id),
    fields: { state: field.switch(t('状态', 'State')) },
    alarms: alarmsOnHiding(id),
    save: ({ api }, fresh, changes) => savePayTypeState(api, withTypedChanges(fresh.wire, changes)),
  });

export const planTypeSwitch = async (session: Session, type: PayType) => ({
  ...(await planEdit(session, payTypeEditor(type), { state: type.state ? 'off' : 'on' })),
  title: switchQuestion,
});

const showOrHide = defineAction<PayAccount>({
  label: t('显示/隐藏', 'Show/hide'),
  key: 'v',
  on: 'row',
  async plan(session, [row]) {
    const account = existing(row, payAccountsTitle);
    return {
      ...(await planEdit(session, payAccountEditor(account), { state: account.state ? 'off' : 'on' })),
      title: switchQuestion,
    };
  },
});

const deletePayAccounts = defineAction<PayAccount>({
  label: t('删除', 'Delete'),
  key: 'd',
  verb: verb('delete <id>', t('删除收款账号', 'Delete an account'), '2'),
  on: 'row',
  async plan(session, accounts) {
    const stored = await readReceiving(session);
    return {
      action: 'pay-accounts.delete',
      title: t('删除收款账号', 'Delete a pay account'),
      messages: deletedMessages,
      alwaysLook: true,
      changes: accounts.map((account) => {
        const isThere = async () =>
          (await readPayAccounts(session, account.payType)).some(({ id }) => id === account.id);
        return {
          id: account.id,
          label: joined([describe(account), account.payName, account.payNo]),
          alarms: lastShownAlarms(stored, { type: account.payType, account: account.id, on: false }),
          recheck: async () => ((await isThere()) ? undefined : skipped(t('已被删除', 'Already deleted'))),
          send: () => deletePayAccount(session.api, account.id),
          look: async () => ((await isThere()) ? 'absent' : 'applied'),
        };
      }),
    };
  },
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
        ...formerly(
          'show',
          stateVerbs('1', {
            unhide: ['on', t('向玩家显示收款账号', 'Make an account visible to players')],
            hide: ['off', t('对玩家隐藏收款账号', 'Hide an account from players')],
          }),
        ),
      ],
    },
  ],
  preview: { image: ({ qrCode }) => qrCode },
});

const typeColumn = columnsOf<PayType>();

export const payTypeList = defineList({
  title: t('支付类型', 'Pay types'),
  verb: verb('types', t('列出支付类型', 'List the pay types')),
  filters: {},
  columns: [
    typeColumn.id('id', t('编号', 'No.')),
    typeColumn.text('name', t('名称', 'Name')),
    typeColumn.choice('state', t('状态', 'State'), onOff),
    typeColumn.text('upAdmin', t('操作人', 'Changed by')),
    typeColumn.time('upTime', t('操作时间', 'Changed at')),
    typeColumn.text('upMemo', t('备注', 'Memo')),
  ],
  fetch: async (session, _filter, page) => pageOf(await asFarAsRead(readPayTypes(session)), page),
  id: ({ id }) => id,
  editors: [
    {
      editor: payTypeEditor,
      verbs: stateVerbs('3', {
        'enable-type': ['on', t('开启支付类型', 'Turn a pay type on')],
        'disable-type': ['off', t('关闭支付类型', 'Turn a pay type off')],
      }),
    },
  ],
});
