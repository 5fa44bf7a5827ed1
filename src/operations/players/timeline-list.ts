import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Range } from '../../domain/time.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { t } from '../../text/phrase.ts';
import { PlayerFacts } from './facts.ts';
import { findUser } from './lookup.ts';
import { type Moment, timelineOf } from './timeline.ts';

const column = columnsOf<Moment>();

const columns = [
  column.time('time', t('时间', 'Time'), { rank: 9 }),
  column.text('kind', t('事项', 'What'), { rank: 9, cell: ({ label }) => ({ text: label }) }),
  column.number('count', t('笔数', 'Bets'), { only: 'detail' }),
  column.money('amount', t('金额或投注', 'Amount or stakes')),
  column.money('change', t('玩家余额变动', "Player's change"), { signed: true, rank: 9 }),
  column.money('lastBalance', t('变动后', 'After')),
  column.text('memo', t('备注', 'Memo'), { rank: 2 }),
];

export const timelineList = (user: Id) =>
  defineList({
    title: t('资金往来', 'Money timeline'),
    filters: { range: field.range() },
    columns,
    fetch: computed(async (session, { range }: { range: Range }) => {
      const [{ moments, isWhole }] = await Promise.all([
        timelineOf(new PlayerFacts(session, user), range),
        findUser(session, user),
      ]);
      if (isWhole) return moments;
      throw new InputError(
        t('这段时间的账变超过 2,000 条；请缩短范围', 'There are over 2,000 balance changes in this range; shorten it'),
      );
    }),
  });
