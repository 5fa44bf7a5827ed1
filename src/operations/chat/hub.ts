import { listServiceAccounts } from '../../api/settings/support.ts';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { allOrNone, asFarAsRead, readable, readableOf } from '../../domain/unreadable.ts';
import { perSession, type Session } from '../../engine/session.ts';
import { ChatHub, type ChatSummary, type PrivateAddress } from '../../hub/chat.ts';
import { t } from '../../text/phrase.ts';

export const chatHub = perSession((session) => {
  const hub = new ChatHub(session.api, { path: session.api.dialect.chatHub, timing: session.timing });
  session.onClose(() => hub.stop());
  return hub;
});

/** A player's chat with this account; left out, with the one that they last wrote to, or else the first. */
export async function privateAddress(session: Session, userId: Id, account?: number): Promise<PrivateAddress> {
  if (account !== undefined) return { userId, account };
  const hub = chatHub(session);
  const accounts = await asFarAsRead(hub.accounts());
  const usable = readable(accounts);
  const types = (usable.length > 0 ? usable : allOrNone(accounts)).map(({ type }) => type);
  if (types[0] === undefined) throw new InputError(t('没有启用的客服', 'No customer-service account is on'));
  const chats = types.length > 1 ? (await Promise.all(types.map((type) => readableOf(hub.players(type))))).flat() : [];
  const [latest] = chats
    .filter(({ address }) => (address as PrivateAddress).userId === userId)
    .sort((a, b) => Number(b.time) - Number(a.time));
  return (latest?.address as PrivateAddress | undefined) ?? { userId, account: types[0] };
}

/** The hub answers for any number, with nothing. Accounts that are off still have chats; an unread list refuses none. */
export async function checkAccount({ api }: Session, account: number | undefined): Promise<void> {
  const accounts = account === undefined ? undefined : await listServiceAccounts(api).catch(() => undefined);
  if (!accounts || accounts.some(({ type }) => type === account)) return;
  const choices = accounts.map(({ type, name }) => `${type} ${name}`).join(', ');
  throw new InputError(
    t(`--account：没有 ${account}。可用：${choices}`, `--account: there is no ${account}. There are: ${choices}`),
  );
}

/** Those of one account, or of each that is on. */
export async function playerChats(session: Session, account?: number): Promise<ChatSummary[]> {
  const hub = chatHub(session);
  const accounts = account === undefined ? (await hub.accounts()).map(({ type }) => type) : [account];
  return (await Promise.all(accounts.map((type) => hub.players(type)))).flat();
}
