// The assumptions that reads alone can prove.

import type { Client } from '../../../api/http/client.ts';
import { listOrders, orderKindOf, orderState } from '../../../api/money/orders.ts';
import { listRebates } from '../../../api/money/rebates.ts';
import { listBalanceChanges, listUsers, type User, type UserSearch } from '../../../api/players/users.ts';
import { listBets } from '../../../api/reports/bets.ts';
import { listLegacyLotteries } from '../../../api/settings/names.ts';
import type { Id } from '../../../domain/ids.ts';
import { pastWeek, type Range } from '../../../domain/time.ts';
import { t } from '../../../text/phrase.ts';
import { type Diagnosis, differs, holds, orNothing, proved, unchecked } from './finding.ts';

const page = { index: 1, size: 50 };
const noRows = t('最近 7 天没有可供对照的记录', 'no row from the last 7 days to test with');
const recent = (client: Client) => pastWeek(client.clock.now());

export async function legacyPrefix(client: Client, documented: string | undefined): Promise<Diagnosis> {
  const assumed = client.dialect.legacyPrefix;
  const tried = [...new Set([assumed, documented ?? assumed, '/api/', '/', '/api/v1/', '/legacy/'])];
  for (const prefix of tried) {
    if (await orNothing(listLegacyLotteries(client.withDialect({ legacyPrefix: prefix }))))
      return proved('legacy-prefix', assumed, prefix);
  }
  return differs('legacy-prefix', t(`都没有回应：${tried.join(' ')}`, `none of these answers: ${tried.join(' ')}`));
}

export async function topUpValue(client: Client): Promise<Diagnosis> {
  const assumed = client.dialect.topUpInOrOut;
  const agreements = new Set<boolean>();
  for (const kind of ['up', 'down'] as const) {
    const found = await orNothing(listOrders(client, kind, { range: recent(client) }, page));
    for (const order of found?.rows ?? []) agreements.add(orderKindOf(order) === kind);
  }
  if (agreements.size === 0) return unchecked('top-up-inorout', noRows);
  if (agreements.size === 1) return proved('top-up-inorout', assumed, agreements.has(true) === assumed);
  return differs('top-up-inorout', t('同一列表里既有上分也有下分', 'a list mixes top-ups and withdrawals'));
}

type TimedRows = (client: Client, range: Range, user?: Id) => Promise<{ user: Id; time: Date | null }[]>;

const timedLists: TimedRows[] = [
  async (client, range, user) =>
    (await listOrders(client, 'up', { range, user }, page)).rows.map((row) => ({
      user: row.userId,
      time: row.payTime,
    })),
  async (client, range, user) =>
    (await listBalanceChanges(client, { range, user }, page)).rows.map((row) => ({
      user: row.userId,
      time: row.upTime,
    })),
  async (client, range, user) =>
    (await listBets(client, { range, user }, page)).rows.map((row) => ({ user: row.userId, time: row.orderTime })),
];

const minutesAround = (time: number): Range => ({ from: new Date(time - 60_000), to: new Date(time + 60_000) });

/** Asks for the minutes around a known row in each form, and for minutes in which it cannot be. */
export async function dateForm(client: Client): Promise<Diagnosis> {
  const assumed = client.dialect.queryDates;
  for (const list of timedLists) {
    const known = (await orNothing(list(client, recent(client))))?.find(({ time }) => time);
    if (!known) continue;
    const at = Number(known.time);
    const finds = async (form: Client, time: number) =>
      (await orNothing(list(form, minutesAround(time), known.user)))?.some((row) => Number(row.time) === at);
    for (const queryDates of [assumed, assumed === 'utc' ? 'beijing' : 'utc'] as const) {
      const form = client.withDialect({ queryDates });
      if ((await finds(form, at)) && (await finds(form, at - 3_600_000)) === false)
        return proved('query-dates', assumed, queryDates);
    }
    return differs(
      'query-dates',
      t('两种写法都不能按时间选出已知的记录', 'neither form picks out a known row by its time'),
    );
  }
  return unchecked('query-dates', noRows);
}

export async function allStates(client: Client): Promise<Diagnosis> {
  const assumed = client.dialect.allStates;
  const count = async (through: Client, state?: number) =>
    (await orNothing(listOrders(through, 'up', { state, range: recent(client) }, page)))?.total ?? 0;
  const counts = await Promise.all(Object.values(orderState).map((state) => count(client, state)));
  const all = counts.reduce((sum, part) => sum + part);
  if (Math.max(...counts) === all)
    return unchecked('all-states', t('需要至少两种状态的订单', 'it takes orders in at least two states'));
  if ((await count(client)) >= all)
    return holds('all-states', assumed === null ? t('不传 state', 'left out') : String(assumed));
  if ((await count(client.withDialect({ allStates: -1 }))) >= all) return proved('all-states', assumed, -1);
  return differs('all-states', t('“全部”少于各状态之和', '"all" gives fewer orders than the states together'));
}

export async function stateFilters(client: Client): Promise<Diagnosis> {
  const range = recent(client);
  const lists = [
    ...Object.values(orderState).flatMap((state) =>
      (['up', 'down'] as const).map((kind) => ({
        name: kind,
        state,
        read: listOrders(client, kind, { state, range }, page),
      })),
    ),
    ...[0, 1].map((state) => ({ name: 'rebates', state, read: listRebates(client, { state, range }, page) })),
  ];
  const found = await Promise.all(
    lists.map(async ({ name, state, read }) => {
      const rows = (await orNothing<{ rows: { state: number }[] }>(read))?.rows ?? [];
      // Any state but 0 is a settled rebate.
      const isRight = rows.every((row) => (name === 'rebates' ? !row.state === !state : row.state === state));
      return rows.length > 0 ? [{ isRight, name: `${name} state=${state}` }] : [];
    }),
  );
  const tried = found.flat();
  const wrong = tried.flatMap(({ isRight, name }) => (isRight ? [] : name)).join(', ');
  if (wrong)
    return differs(
      'state',
      t(`这些筛选返回了别的状态：${wrong}`, `these filters give rows in another state: ${wrong}`),
    );
  return tried.length > 0 ? holds('state') : unchecked('state', noRows);
}

const searched = {
  id: 'id',
  name: 'name',
  phone: 'phoneNo',
  qq: 'qqNo',
  registerIP: 'registerIP',
  lastLogIP: 'lastLogIP',
} satisfies Record<UserSearch['by'], keyof User>;

export async function userSearches(client: Client): Promise<Diagnosis> {
  const key = 'user-search-types';
  const users = (await orNothing(listUsers(client, undefined, page)))?.rows ?? [];
  const [wrong, untried]: [string[], string[]] = [[], []];
  for (const [by, field] of Object.entries(searched) as [UserSearch['by'], (typeof searched)[UserSearch['by']]][]) {
    const value = users.find((user) => user[field])?.[field];
    if (!value) {
      untried.push(by);
      continue;
    }
    const found = (await orNothing(listUsers(client, { by, value }, page)))?.rows ?? [];
    const hasValue = (user: User) => user[field].toLowerCase().includes(value.toLowerCase());
    if (found.length === 0 || !found.every(hasValue)) wrong.push(by);
  }
  if (wrong.length > 0)
    return differs(key, t(`这些搜索找不对人：${wrong}`, `these searches miss a known player: ${wrong}`));
  if (untried.length > 0)
    return unchecked(key, t(`没有可供搜索的值：${untried}`, `no value to search for: ${untried}`));
  return holds(key, String(client.dialect.userSearchTypes));
}

export const beyondReads: readonly Diagnosis[] = [
  unchecked(
    'mute-ctype, ban-ctype',
    t('需要写入或录制；每次切换后都会读回核对', 'it takes a write or a recording; each toggle is read back'),
  ),
  unchecked('image-base', t('请在控制台打开一张图片核对', 'open an image in the console to see')),
];
