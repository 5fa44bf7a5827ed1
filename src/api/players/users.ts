import type { Id } from '../../domain/ids.ts';
import { withSign } from '../../domain/money.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { accepted, withTypedChanges } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

export const userState = { normal: 1, muted: 2, banned: 3 } as const;

const user = wire.editableRow({
  id: wire.id,
  head: wire.text,
  name: wire.text,
  phoneNo: wire.text,
  phoneNoAddress: wire.text,
  qqNo: wire.text,
  balance: wire.maybe(wire.money),
  introduceId: wire.maybe(wire.id),
  registerTime: wire.time,
  registerIP: wire.text,
  registerIPAddress: wire.text,
  lastLogTime: wire.time,
  lastLogIP: wire.text,
  lastLogIPAddress: wire.text,
  state: wire.maybe(wire.number),
});

export type User = wire.Parsed<typeof user>;

const searchKinds = ['id', 'name', 'phone', 'qq', 'registerIP', 'lastLogIP'] as const;

export interface UserSearch {
  by: (typeof searchKinds)[number];
  value: string;
}

export const listUsers = (client: Client, search: UserSearch | undefined, page: PageRequest) =>
  client.get('/api/member/user-list/{pageindex}/{pagesize}', wire.paged(user), {
    page,
    query: search && {
      paramtype: client.dialect.userSearchTypes[searchKinds.indexOf(search.by)],
      paramvalue: search.value,
    },
  });

/** The call takes all three fields, so those that did not change go back as they came. */
export function saveUserInfo(client: Client, stored: User, changes: object) {
  const kept = ['name', 'phoneNo', 'qqNo'].map((name) => [name, wire.fieldOf(stored.wire, name)]);
  const body = withTypedChanges({ id: wire.idNumber(stored.id), ...Object.fromEntries(kept) }, changes);
  return client.post('/api/member/user-update-info', accepted, { body });
}

export const saveUserState = (client: Client, id: Id, state: number) =>
  client.post('/api/member/user-update-state', accepted, { body: { id: wire.idNumber(id), state } });

const ownAccount = wire.row({ name: wire.text, payName: wire.text, payType: wire.maybe(wire.id), payNo: wire.text });

/** One player's payout accounts. Here the holder's name may come as `name`. */
export const payAccountsOf = (client: Client, userid: Id) =>
  client.get(
    '/api/member/user-pay-list',
    wire.listOf(
      wire.mapped(ownAccount, ({ name, payName, ...rest }) => ({ ...rest, payName: payName || name })),
      ['name', 'payName', 'payType', 'payNo'],
    ),
    { query: { userid } },
  );

const userAccount = wire.row({
  userId: wire.id,
  name: wire.text,
  payType: wire.id,
  payName: wire.text,
  payNo: wire.text,
  qrCode: wire.text,
});

export type UserAccount = wire.Parsed<typeof userAccount>;

export interface UserAccountQuery {
  payType?: Id | undefined;
  user?: Id | undefined;
  payName?: string | undefined;
  payNo?: string | undefined;
}

export const listUserAccounts = (client: Client, query: UserAccountQuery, page: PageRequest) =>
  client.get(
    '/api/member/user-pay-list/{pageindex}/{pagesize}',
    wire.paged(userAccount, { essential: ['payName', 'payNo'] }),
    {
      page,
      query: { paytype: query.payType, userid: query.user, payname: query.payName, payno: query.payNo },
    },
  );

export const saveUserAccount = (client: Client, { userId, payType, payName, payNo }: UserAccount) =>
  client.post('/api/member/user-update-pay-info', accepted, {
    body: { userId: wire.idNumber(userId), payType: wire.idNumber(payType), payName, payNo },
  });

export const changeType = {
  win: 1,
  topUp: 2,
  withdrawal: 3,
  sent: 4,
  deducted: 5,
  bet: 6,
  betCancelled: 7,
  rebate: 8,
  goodwill: 9,
  referral: 10,
} as const;

export const fromPlay: readonly number[] = [changeType.bet, changeType.win, changeType.betCancelled];

const balanceChange = wire.row({
  userId: wire.id,
  name: wire.text,
  upType: wire.number,
  beforeBalance: wire.maybe(wire.money),
  playDetail: wire.text,
  changeBalance: wire.money,
  lastBalance: wire.maybe(wire.money),
  upTime: wire.time,
  memo: wire.text,
});

export type BalanceChange = wire.Parsed<typeof balanceChange>;

export interface BalanceChangeQuery {
  type?: number | undefined;
  user?: Id | undefined;
  range: Range;
}

const debits: number[] = [changeType.withdrawal, changeType.deducted, changeType.bet];

const balanceChangePage = wire.paged(
  wire.mapped(balanceChange, (row) => ({
    ...row,
    changeBalance: withSign(row.changeBalance, row.beforeBalance, row.lastBalance, debits.includes(row.upType)),
  })),
  { essential: ['memo'] },
);

export const listBalanceChanges = (client: Client, query: BalanceChangeQuery, page: PageRequest) =>
  client.get('/api/member/balance-change-list/{pageindex}/{pagesize}', balanceChangePage, {
    page,
    query: { ...wire.rangeQuery(query.range), uptype: query.type, userid: query.user },
  });
