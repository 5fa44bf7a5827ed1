import { listPayAccounts, listPayTypes, type PayAccount } from '../../api/settings/pay-accounts.ts';
import type { Id } from '../../domain/ids.ts';
import { allOrNone, asFarAsRead, mapRows, readable, UnreadableRow } from '../../domain/unreadable.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';
import { lastShownSlips, type Receiving } from './last-shown.ts';

export const switchQuestion = t('您确认要切换开关状态吗？', 'Flip this switch?');

export const readPayTypes = ({ api }: Session) => listPayTypes(api);

export async function accountSlots({ api }: Session, type?: Id): Promise<(PayAccount | UnreadableRow)[]> {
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

export const slipsOnHiding =
  (type: Id, account?: Id) =>
  async (session: Session, { state }: AnyValues) =>
    state === false ? lastShownSlips(await readReceiving(session), { type, account, on: false }) : [];
