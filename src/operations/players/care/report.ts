import { listOrders, type OrderKind } from '../../../api/money/orders.ts';
import { changeType, listBalanceChanges } from '../../../api/players/users.ts';
import { compareIds, type Id } from '../../../domain/ids.ts';
import { allPages, readById, shortfallOf } from '../../../domain/paging.ts';
import { groupBy } from '../../../domain/pool.ts';
import { addDays, dayOf, type Range, startOfDay } from '../../../domain/time.ts';
import { describeUnreadable } from '../../../domain/unreadable.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { field, playerFilter } from '../../../engine/declare/fields.ts';
import { computed, defineList } from '../../../engine/declare/list.ts';
import { pinRange, Tally } from '../../../engine/export/pages.ts';
import type { Session } from '../../../engine/session.ts';
import { en, joined, joinedIfAny, type Phrase, t } from '../../../text/phrase.ts';
import { pastYear, unlessObjected } from '../../money/queue.ts';
import { findPlayers } from '../lookup.ts';
import { addNote } from '../notes.ts';
import { excludePlayer } from '../protection/exclude.ts';
import { limitPlayer } from '../protection/set-caps.ts';
import { describeSigns, nameSigns, protectionOf, signsLabel, stakesAmong } from './player.ts';
import { type Sign, type SignFigures, type Stake, signsIn, thresholdsOf, usualDays } from './signs.ts';

export interface CareRow extends Partial<SignFigures> {
  id: Id;
  userId: Id;
  name: string;
  /** The codes, comma-separated. */
  signs: string;
  detail: string;
  protection: string;
  found: Sign[];
  protections: Phrase[];
}

interface Filter {
  range: Range;
  user: Id | undefined;
}

const noUsual = t(
  '服务器不给更早的订单，“平时的上分”只按这段时间算',
  'the server gives no earlier orders, so the usual top-up is from this range alone',
);

async function readOrders(session: Session, kind: OrderKind, { range, user }: Filter) {
  const read = (days: Range) => readById((page) => listOrders(session.api, kind, { user, range: days }, page));
  const from = Math.max(
    +startOfDay(addDays(dayOf(range.from), kind === 'up' ? -usualDays : -7)),
    +pastYear(session.now()).from,
  );
  const wide = await unlessObjected(() => read({ ...range, from: new Date(Math.min(from, +range.from)) }));
  const reading = wide ?? (await read(range));
  const { rows, unreadable } = reading;
  return {
    rows,
    gaps: [
      !wide && kind === 'up' && noUsual,
      shortfallOf(reading),
      unreadable.length > 0 && describeUnreadable(unreadable),
    ],
  };
}

async function readStakes(session: Session, { range, user }: Filter) {
  const query = { user, range: await pinRange(session, range), type: changeType.bet };
  const byPlayer = new Map<Id, Stake[]>();
  const tally = new Tally();
  for await (const page of allPages((part) => listBalanceChanges(session.api, query, part))) {
    tally.count(page);
    for (const [id, rows] of groupBy(page.rows, ({ userId }) => userId))
      if (!byPlayer.get(id)?.push(...stakesAmong(rows))) byPlayer.set(id, stakesAmong(rows));
  }
  return { byPlayer, gap: tally.warning };
}

async function careRows(session: Session, filter: Filter) {
  const [up, down, stakes] = await Promise.all([
    readOrders(session, 'up', filter),
    readOrders(session, 'down', filter),
    readStakes(session, filter),
  ]);
  const orders = groupBy([...up.rows, ...down.rows], ({ userId }) => userId);
  const thresholds = thresholdsOf(session.settings);
  const flagged = [...new Set([...orders.keys(), ...stakes.byPlayer.keys()])]
    .filter((id) => !filter.user || id === filter.user)
    .map((id) => ({
      id,
      found: signsIn({ orders: orders.get(id) ?? [], stakes: stakes.byPlayer.get(id) ?? [] }, filter.range, thresholds),
    }))
    .filter(({ found }) => found.length > 0);
  const players = await findPlayers(
    session,
    flagged.map(({ id }) => id),
  );
  const rows = flagged.map(({ id, found }): CareRow => {
    const protections = protectionOf(session, id);
    return {
      ...Object.assign({}, ...found.map(({ figures }) => figures)),
      ...{ id, userId: id, found, protections },
      name: players.get(id)?.name ?? '',
      signs: found.map(({ code }) => code).join(),
      detail: en(describeSigns(found)),
      protection: en(joined(protections, '; ')),
    };
  });
  return {
    slots: rows.sort(
      (a, b) =>
        b.found.length - a.found.length || (b.sessionTopUps ?? 0) - (a.sessionTopUps ?? 0) || compareIds(a.id, b.id),
    ),
    caveat: joinedIfAny([...up.gaps, ...down.gaps, stakes.gap], '; '),
  };
}

const column = columnsOf<CareRow>();
const inData = { only: 'detail' } as const;

export const careList = defineList({
  title: t('玩家关怀', 'Player care'),
  note: t(
    '这些只是迹象，不是诊断。只用于保护玩家，不得用于送分、活动或劝玩。',
    "These are signs, not a diagnosis. They serve the player's protection, and never a bonus, a promotion or a message to play.",
  ),
  filters: { range: field.range(), user: playerFilter() },
  columns: [
    column.id('userId', t('玩家ID', 'Player'), { rank: 9 }),
    column.text('name', t('昵称', 'Nickname'), { rank: 6 }),
    column.text('signs', signsLabel, { rank: 8, cell: ({ found }) => ({ text: nameSigns(found), tone: 'warn' }) }),
    column.text('detail', t('数字', 'Figures'), { rank: 7, cell: ({ found }) => ({ text: describeSigns(found) }) }),
    column.text('protection', t('已有保护', 'Protection'), {
      rank: 5,
      cell: ({ protections }) => ({ text: joined(protections, '; ') }),
    }),
    column.number('sessionTopUps', t('一场上分次数', 'Top-ups in a session'), inData),
    column.money('sessionAmount', t('一场上分合计', 'Their total'), inData),
    column.number('nightHours', t('凌晨投注钟头', 'Hours of night play'), inData),
    column.money('nightStaked', t('凌晨投注', 'Staked that night'), inData),
    column.money('largeTopUp', t('大额上分', 'Large top-up'), inData),
    column.money('usualTopUp', t('平时上分', 'Usual top-up'), inData),
    column.money('cancelledWithdrawal', t('取消的下分', 'Cancelled withdrawal'), inData),
    column.money('stakedAfter', t('此后投注', 'Staked after it'), inData),
  ],
  fetch: computed(careRows),
  id: ({ id }) => id,
  player: ({ id }) => id,
  actions: [addNote, limitPlayer, excludePlayer],
});
