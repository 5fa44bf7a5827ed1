import { listPayAccounts, listPayTypes, type PayAccount, type PayType } from '../../api/settings/pay-accounts.ts';
import type { Id } from '../../domain/ids.ts';
import { allOrNone, asFarAsRead, isUnreadable, mapRows, readable, type Slot } from '../../domain/unreadable.ts';
import type { AnyEditor, AnyValues } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import type { Slip } from '../../engine/edit/slips.ts';
import type { Session } from '../../engine/session.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { t } from '../../text/phrase.ts';

// Players can top up only into an account that is shown, under a pay type that is on.
/** An account that is shown, hidden, added or deleted; without `account`, a type that is turned on or off. */
export interface Showing {
  type: Id;
  account?: string | undefined;
  on: boolean;
}

export interface Receiving {
  types: readonly PayType[];
  accounts: readonly PayAccount[];
}

function shownAfter({ types, accounts }: Receiving, showings: readonly Showing[]): Showing[] {
  const stored: Showing[] = [
    ...types.map(({ id, state }) => ({ type: id, on: Boolean(state) })),
    ...accounts.map(({ id, payType, state }) => ({ type: payType, account: id, on: Boolean(state) })),
  ];
  const latest = new Map([...stored, ...showings].map((each) => [`${each.type} ${each.account ?? ''}`, each]));
  return [...latest.values()].filter(({ type, account, on }) => account && on && latest.get(`${type} `)?.on);
}

/** A slip if `showing`, with the rest of its plan, leaves its type without an account, or every type. */
export function lastShownSlips(stored: Receiving, showing: Showing, plan: readonly Showing[] = [showing]): Slip[] {
  const { type, account, on } = showing;
  const takesOne = shownAfter(stored, []).some((each) => each.type === type && (!account || each.account === account));
  if (on || !takesOne) return [];
  const left = shownAfter(stored, plan);
  if (left.length === 0) {
    const text = t('此后没有任何显示的收款账号，玩家无法上分', 'No account at all will be shown: nobody can top up');
    return [{ text, figure: 'yes' }];
  }
  if (!account || left.some((each) => each.type === type)) return [];
  const name = stored.types.find(({ id }) => id === type)?.name ?? type;
  const text = t(
    `这是${name}最后显示的收款账号，此后玩家无法用${name}上分`,
    `The last shown account of ${name}: nobody can top up that way`,
  );
  return [{ text, figure: 'yes' }];
}

/** Turns a pay type or an account the other way. */
export const planSwitch = async (session: Session, editor: AnyEditor, isOn: boolean | null): Promise<Plan> => ({
  ...(await planEdit(session, editor, { state: isOn ? 'off' : 'on' })),
  title: t('您确认要切换开关状态吗？', 'Flip this switch?'),
});

export const readPayTypes = ({ api }: Session) => listPayTypes(api);

export async function accountSlots({ api }: Session, type?: Id): Promise<Slot<PayAccount>[]> {
  const types = type ? [type] : await asFarAsRead(mapRows(listPayTypes(api), ({ id }) => id));
  const lists = await Promise.all(
    types.map(async (id) =>
      isUnreadable(id)
        ? [id]
        : (await asFarAsRead(listPayAccounts(api, id))).filter((slot) => isUnreadable(slot) || slot.payType === id),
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
