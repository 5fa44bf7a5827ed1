import { withTypedChanges } from '../../api/http/saving.ts';
import { type GroupOdds, listGroupOdds, saveGroupOdds } from '../../api/settings/plays.ts';
import type { Id } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { everyRow, whole } from '../../domain/paging.ts';
import type { UnreadableRow } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { type AnyValues, defineEditor } from '../../engine/edit/editor.ts';
import { operatorId } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';
import { byName, cellName, merged, rowChanges, rowFields, rowValues } from './field-table.ts';
import { amount, checkOrder, odds } from './figures.ts';
import { groupGames } from './names.ts';

export const oddsTitle = t('赔率设置', 'Odds');

export const groupOddsCells = (highest?: Money | null) => ({
  OReal: odds(t('赔率', 'Odds'), { min: 1, max: highest?.text, flag: 'odds' }),
  OMin: amount(t('单注最低', 'Min bet'), { min: 1, flag: 'min' }),
  OMax: amount(t('单注最高', 'Max bet'), { min: 1, flag: 'max' }),
  OMaxDual: amount(t('单期最高', 'Per round'), { flag: 'max-dual' }),
  OIsAvailable: field.switch(t('启用', 'In use'), { flag: 'available' }),
});

/** The odds of one lottery in the groups. */
export const groupOddsEditor = (lottery: Id, name: string = lottery) =>
  defineEditor<{ rows: [string, GroupOdds][]; unreadable: UnreadableRow[] }, AnyValues>({
    action: 'odds.set',
    title: joined([oddsTitle, name]),
    id: lottery,
    async read({ api }) {
      const { unreadable, ...listed } = await everyRow((page) => listGroupOdds(api, lottery, page));
      // A server that passes over the filter must not have another lottery's odds changed.
      const own = whole({ ...listed, unreadable: [] }).filter(({ OLotteryId }) => OLotteryId === lottery);
      return { rows: byName(own, ({ OTypeEx, OTypeFlag }) => OTypeEx || OTypeFlag), unreadable };
    },
    fields: {
      of: ({ rows }) => merged(rows.map(([bet, { ORealMax }]) => rowFields(bet, [bet], groupOddsCells(ORealMax)))),
    },
    values: ({ rows }) => merged(rows.map(([bet, row]) => rowValues([bet], row))),
    check(values, changes) {
      for (const changed of Object.keys(changes)) {
        const bet = changed.slice(0, changed.lastIndexOf('/'));
        checkOrder(values, changes, cellName(bet, 'OMin'), cellName(bet, 'OMax'));
      }
    },
    save(session, { rows }, changes) {
      const changed = rows.flatMap(([bet, row]) => {
        const own = rowChanges([bet], changes);
        return Object.keys(own).length > 0 ? [withTypedChanges(row.wire, own)] : [];
      });
      return saveGroupOdds(session.api, operatorId(session), changed);
    },
  });

const column = columnsOf<GroupOdds>();
const cells = groupOddsCells();

export const groupOddsList = defineList({
  title: oddsTitle,
  filters: { lottery: optional(field.named(t('彩种', 'Lottery'), groupGames)) },
  columns: [
    column.choice('OLotteryId', t('彩种', 'Lottery'), groupGames),
    column.text('OTypeEx', t('投注项', 'Bet')),
    column.text('OTypeFlag', t('代码', 'Code'), { rank: 1 }),
    column.money('OReal', cells.OReal.label),
    column.money('ORealMax', t('赔率上限', 'Highest odds')),
    ...(['OMin', 'OMax', 'OMaxDual'] as const).map((key) => column.money(key, cells[key].label)),
    column.choice('OIsAvailable', cells.OIsAvailable.label, onOff),
  ],
  fetch: ({ api }, { lottery }, page) => listGroupOdds(api, lottery, page),
});
