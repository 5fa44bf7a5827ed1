import type { Client } from '../http/client.ts';
import { accepted } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

/** The listed password, real or asterisks, is dropped here: it is never shown and never sent back. */
const admin = wire.mapped(wire.editableRow({ id: wire.id, name: wire.text, loginName: wire.text }), (row) => ({
  ...row,
  wire: Object.fromEntries(Object.entries(row.wire).filter(([name]) => name.toLowerCase() !== 'loginpwd')),
}));

export type Admin = wire.Parsed<typeof admin>;

export interface AdminValues {
  name: string;
  loginName: string;
  loginPwd: string;
}

export const listAdmins = (client: Client) => client.get('/api/account/list', wire.listOf(admin));

export const addAdmin = (client: Client, body: AdminValues) => client.post('/api/account/sup', accepted, { body });

export const saveAdmin = (client: Client, stored: Admin, changes: Partial<AdminValues>) =>
  client.post('/api/account/updateing', accepted, { body: wire.withChanges(stored.wire, changes) });

/** Its body is not described, so it passes through. */
export const saveAppInfo = (client: Client, uptype: number, body: unknown) =>
  client.post('/api/account/updateing-app-info/{uptype}', accepted, { params: { uptype }, body });

const twoFactor = wire.unwrapped(
  wire.mapped(
    wire.row({ result: wire.row({ manualEntryKey: wire.text, resourceUrl: wire.text }), resourceUrl: wire.text }),
    ({ result, resourceUrl }) => ({ ...result, resourceUrl: resourceUrl || result.resourceUrl }),
  ),
);

export const readTwoFactor = (client: Client) => client.get('/api/system/url', twoFactor);
