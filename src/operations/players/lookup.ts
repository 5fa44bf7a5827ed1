import { listUsers, payAccountsOf, type User, userState } from '../../api/players/users.ts';
import { existing } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { allPages, findRow } from '../../domain/paging.ts';
import { inPool } from '../../domain/pool.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { option } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';

export const accountTypes = [
  option('1', 'alipay', t('支付宝', 'Alipay')),
  option('2', 'wechat', t('微信', 'WeChat')),
  option('3', 'qq', 'QQ'),
  option('4', 'bank', t('银行卡', 'Bank')),
  option('5', 'usdt', 'USDT'),
  option('6', 'unionpay', t('云闪付', 'UnionPay')),
];

export const userStates = [
  option(userState.normal, 'normal', t('正常', 'normal'), 'good'),
  option(userState.muted, 'muted', t('禁言', 'muted'), 'warn'),
  option(userState.banned, 'banned', t('封号', 'banned'), 'bad'),
];

export const noSuchPlayer = t('UId不存在', 'No player has this ID');

export const findPlayer = ({ api }: Session, id: Id): Promise<User | undefined> =>
  findRow(
    (page) => listUsers(api, { by: 'id', value: id }, page),
    (row) => row.id === id,
  );

export const findUser = async (session: Session, id: Id) =>
  existing(await findPlayer(session, id), t(`玩家 ${id}`, `player ${id}`));

/** So few are asked for one by one at once; for more, reading every player may take fewer requests. */
const fewPlayers = 8;

export async function findPlayers(session: Session, ids: readonly Id[]): Promise<Map<Id, User>> {
  const wanted = new Set(ids);
  const found = new Map<Id, User>();
  for await (const { rows, total } of wanted.size > fewPlayers
    ? allPages((page) => listUsers(session.api, undefined, page))
    : []) {
    for (const player of rows) if (wanted.delete(player.id)) found.set(player.id, player);
    if (wanted.size * rows.length < total) break;
  }
  await inPool(wanted, fewPlayers, async (id) => {
    const player = await findPlayer(session, id);
    if (player) found.set(id, player);
  });
  return found;
}

export const payAccounts = ({ api }: Session, id: Id) => payAccountsOf(api, id);

export const looksLikeId = (typed: string): boolean => /^\d+$/.test(normalizeTyped(typed));

const mostMatches = 100;

/** Those whose nickname holds the text, the exact ones first. `total` counts those that were left out too. */
export async function playersNamed({ api }: Session, typed: string): Promise<{ rows: User[]; total: number }> {
  const value = typed.trim();
  const { rows, total } = await listUsers(api, { by: 'name', value }, { index: 1, size: mostMatches });
  // A server that ignores the search must not lead to somebody else's page.
  const found = rows.filter(({ name }) => name.toLowerCase().includes(value.toLowerCase()));
  return {
    rows: found.sort((a, b) => Number(b.name === value) - Number(a.name === value)),
    total: total - rows.length + found.length,
  };
}
