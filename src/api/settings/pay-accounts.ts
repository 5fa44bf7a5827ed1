import type { Id } from '../../domain/ids.ts';
import type { Client } from '../http/client.ts';
import { accepted } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const payType = wire.editableRow({
  id: wire.id,
  name: wire.text,
  state: wire.maybe(wire.flag),
  upAdmin: wire.text,
  upTime: wire.time,
  upMemo: wire.text,
});

const payAccount = wire.editableRow({
  id: wire.id,
  payType: wire.id,
  title: wire.text,
  payName: wire.text,
  payNo: wire.text,
  minBalance: wire.maybe(wire.money),
  maxBalance: wire.maybe(wire.money),
  qrName: wire.text,
  qrCode: wire.text,
  remark: wire.text,
  state: wire.maybe(wire.flag),
});

export type PayType = wire.Parsed<typeof payType>;
export type PayAccount = wire.Parsed<typeof payAccount>;

export const listPayTypes = (client: Client) => client.get('/api/pay/pay-type', wire.listOf(payType));

const accounts = wire.unwrapped(
  wire.prepared((data) => [data ?? []].flat(), wire.listOf(payAccount, ['payName', 'payNo'])),
);

export const listPayAccounts = (client: Client, paytype: Id) =>
  client.get('/api/pay/pay-in-info', accounts, { query: { paytype } });

/** The body is the type, with the state that is wanted. */
export const savePayTypeState = (client: Client, body: wire.Wire) =>
  client.post('/api/pay/pay-type-in-state', accepted, { body });

/** An account with id 0 is added. */
export const savePayAccount = (client: Client, body: wire.Wire) =>
  client.post('/api/pay/pay-no-info-update', accepted, { body });

export const savePayAccountState = (client: Client, body: wire.Wire) =>
  client.post('/api/pay/pay-no-info-update-state', accepted, { body });

export const deletePayAccount = (client: Client, payid: Id) =>
  client.post('/api/pay/pay-no-info-delete', accepted, { query: { payid } });
