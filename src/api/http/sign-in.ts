import { RefusedError, SignedOutError, WrongPasswordError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import type { Client } from './client.ts';
import { openEnvelope } from './envelope.ts';
import { type Tokens, tokensIn } from './tokens.ts';
import * as wire from './wire.ts';

export interface Credentials {
  loginName: string;
  loginPwd: string;
  loginCode: string;
}

const loginInfo = wire.unwrapped(
  wire.row({
    state: wire.number,
    remark: wire.text,
    tokenID: wire.text,
    userID: wire.ifReadable(wire.id),
    userName: wire.text,
    userRole: wire.text,
    userIsSubAccount: wire.ifReadable(wire.flag),
    userTelStatus: wire.ifReadable(wire.number),
    userTelAppid: wire.text,
    userTelPhone: wire.text,
  }),
);

export type LoginInfo = Omit<wire.Parsed<typeof loginInfo>, 'state' | 'remark' | 'tokenID'>;

const loginPath = '/api/system/account-login';

/** A 500 stands both for a crash and for a refusal that was thrown, and only its words tell them apart. */
const isAboutPassword = ({ status, message }: RefusedError) =>
  status === undefined || [400, 403].includes(status) || (status === 500 && /密码|password/i.test(message));

export async function login(client: Client, body: Credentials): Promise<{ tokens: Tokens; info: LoginInfo }> {
  const answer = await client.unsigned('POST', loginPath, { body });
  let data: unknown;
  try {
    data = openEnvelope(answer, loginPath);
  } catch (error) {
    if (error instanceof SignedOutError) throw new WrongPasswordError(error.text);
    // A gateway's refusal says nothing of the password.
    if (!(error instanceof RefusedError) || error.fate === 'open') throw error;
    throw isAboutPassword(error) ? new WrongPasswordError(error.text) : new SignedOutError(error.text);
  }
  const { state, remark, tokenID, ...info } = wire.parseWire(loginInfo, data, loginPath);
  if (state !== 1) throw new WrongPasswordError(remark || t('登录失败', 'Sign-in failed'));
  const tokens = tokensIn(answer.headers) ?? { access: tokenID };
  if (!tokens.access) throw wire.unreadable(`${loginPath}: no token`);
  return { tokens, info };
}

/** Calls that describe the server. The shapes of their replies are not documented. */
export const serverFacts = [
  'description',
  'id',
  'info',
  'server-base',
  'server-disk',
  'server-used',
  'some-thing',
  'sys-status-info',
] as const;

export const readServerFact = (client: Client, name: (typeof serverFacts)[number]) =>
  client.get(`/api/system/${name}`, wire.anything);
