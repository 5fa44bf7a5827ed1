// The accounts that players are paid to.

import { listUserAccounts, saveUserAccount, type UserAccount } from '../../api/players/users.ts';
import { existing, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { allRows } from '../../domain/paging.ts';
import { choiceCell, columnsOf } from '../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import { verb } from '../../engine/declare/verb.ts';
import { defineEditor } from '../../engine/edit/editor.ts';
import { changedMessages, editLabel } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';
import { payAccountFields } from '../settings/pay-accounts.ts';
import { accountTypes } from './lookup.ts';

const title = t('下分账户', 'Payout accounts');
const oneAccount = t('下分账户', 'Payout account');

export const userAccountFields = { payName: payAccountFields.payName, payNo: payAccountFields.payNo };
export const accountTypeField = optional(
  field.choice(t('支付类型', 'Pay type'), accountTypes, { initial: '', flag: 'type' }),
);

/** An account has no id: the server knows it by its player and type. The type may be left out if there is one. */
export async function findUserAccount({ api }: Session, user: Id, payType?: Id): Promise<UserAccount> {
  const found = (await allRows((page) => listUserAccounts(api, { user, payType }, page))).filter(
    (account) => account.userId === user && (!payType || account.payType === payType),
  );
  if (found.length <= 1) return existing(found[0], joined([oneAccount, user]));
  throw new InputError(
    payType
      ? t(
          `玩家 ${user} 有多个此类账户，服务器无法区分`,
          `Player ${user} has several of this type; the server cannot tell them apart`,
        )
      : t(`玩家 ${user} 有多个账户，请加 --type`, `Player ${user} has several accounts; add --type`),
  );
}

export const userAccountEditor = ({ userId, name, payType }: UserAccount) =>
  defineEditor({
    action: 'user-accounts.set',
    title: joined([oneAccount, name, choiceCell(payType, accountTypes, fixedOptionsOnly).text], ' · '),
    userId,
    read: (session) => findUserAccount(session, userId, payType),
    fields: userAccountFields,
    save: ({ api }, fresh, changes) => saveUserAccount(api, { ...fresh, ...changes }),
    messages: changedMessages,
  });

const column = columnsOf<UserAccount>();
const { payName, payNo } = userAccountFields;

export const userAccountList = defineList({
  title,
  verb: verb('list', t('列出下分账户', 'List the payout accounts'), '--type bank'),
  filters: {
    payType: accountTypeField,
    user: playerFilter(),
    payName: field.text(payName.label),
    payNo: field.text(payNo.label),
  },
  columns: [
    column.id('userId', t('玩家ID', 'Player ID'), { rank: 9 }),
    column.text('name', t('昵称', 'Nickname'), { rank: 3 }),
    column.choice('payType', t('类型', 'Type'), accountTypes, { rank: 6 }),
    column.text('payName', payName.label, { rank: 7 }),
    column.id('payNo', payNo.label, { rank: 8 }),
    column.text('qrCode', t('二维码', 'QR picture'), { only: 'detail' }),
  ],
  copies: ['payNo', 'payName'],
  player: ({ userId }) => userId,
  id: ({ userId, payType }) => `${userId}/${payType}`,
  fetch: ({ api }, filter, page) => listUserAccounts(api, filter, page),
  editors: [{ key: 'e', label: editLabel, editor: userAccountEditor }],
  preview: { image: ({ qrCode }) => qrCode },
});
