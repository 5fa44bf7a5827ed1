import { cards } from '../../api/home/cards.ts';
import { type DrawResult, latestResults, listResults } from '../../api/reports/draws.ts';
import { roundOf } from '../../domain/card.ts';
import { fanOf, readDraw } from '../../domain/draws.ts';
import { compareIds, type Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { yearInDays } from '../../domain/ranges.ts';
import { addDays, dayOf } from '../../domain/time.ts';
import { asFarAsRead, isUnreadable, readable, readableOf, type Slot } from '../../domain/unreadable.ts';
import { columnsOf, missing } from '../../engine/declare/columns.ts';
import { type Draft, field, optional } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { verb } from '../../engine/declare/verb.ts';
import type { Session } from '../../engine/session.ts';
import { t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { lotteries } from '../settings/names.ts';

export type DrawRow = DrawResult & { lotteryId: Id };

const defaultLottery = '2';

/** The balls, then their sum. Those that count stand in brackets, which needs no colour. */
export function drawSpans(game: Id, result: string): Span[] {
  const draw = readDraw(game, result);
  if (!draw) return [result ? { text: result } : missing];
  const balls = draw.balls.map(({ text, highlighted }, index): Span => {
    const gap = index > 0 ? ' ' : '';
    return highlighted ? { text: `${gap}[${text}]`, tone: 'warn' } : { text: gap + text };
  });
  return draw.sum === undefined ? balls : [...balls, { text: ` = ${draw.sum}`, tone: 'strong' }];
}

const newestFirst = (draws: DrawResult[]) => draws.toSorted((a, b) => compareIds(b.qiShu, a.qiShu));

async function latestDraws(api: Session['api'], lottery: Id, count: number): Promise<Slot<DrawResult>[]> {
  const slots = await asFarAsRead(latestResults(api, lottery, count));
  return [...slots.filter(isUnreadable), ...newestFirst(readable(slots)).slice(0, count)];
}

export interface BannerData {
  last: { period: string; result: string } | undefined;
  nextPeriod: string;
  /** In server milliseconds; null once it is past. */
  closesAt: number | null;
}

/** The banner has no call of its own. The card gives the next round; the newer of card and draw gives the last. */
export async function loadBanner(session: Session, lotteryId: Id): Promise<BannerData> {
  const [{ card, readAt }, drawn] = await Promise.all([
    readableOf(cards(session.api)).then((rows) => ({
      card: rows.find((row) => row.lotteryId === lotteryId),
      readAt: session.now().getTime(),
    })),
    latestResults(session.api, lotteryId, 1).catch((error: Error) => error),
  ]);
  if (drawn instanceof Error && !card) throw drawn;
  const [draw] = drawn instanceof Error ? [] : newestFirst(drawn);
  const cardIsNewer = card?.oldOpenResult && (!draw || compareIds(card.oldQiShu, draw.qiShu) > 0);
  return {
    last: cardIsNewer
      ? { period: card.oldQiShu, result: card.oldOpenResult }
      : draw && { period: draw.qiShu, result: draw.results },
    nextPeriod: card?.newQiShu ?? '',
    closesAt: card ? roundOf(card.openState, card.newOpenTime, readAt).closesAt : null,
  };
}

/** The bet list's filter for this draw; undefined if the draw is older than that list goes back. */
export function betsOfDraw({ lotteryId, qiShu, openTime }: DrawRow, now: Date): Draft | undefined {
  const earliest = addDays(dayOf(now), -yearInDays);
  if (openTime && dayOf(openTime) < earliest) return undefined;
  const day = dayOf(openTime && openTime < now ? openTime : now);
  // Bets on a day's first draw were placed the evening before.
  const from = day > earliest ? addDays(day, openTime ? -1 : -7) : earliest;
  return { lottery: lotteryId, period: qiShu, range: `${from} ~ ${day}` };
}

const column = columnsOf<DrawRow>();

export const drawList = defineList({
  title: t('开奖历史', 'Draws'),
  verb: verb(
    'list',
    t('列出一个彩种的开奖结果', "List a lottery's draws"),
    '--latest 10',
    '--lottery 1 --period 114208000 --json',
  ),
  filters: {
    lottery: field.named(t('游戏', 'Game'), lotteries, { initial: defaultLottery }),
    period: optional(field.id(t('期号', 'Period'))),
    latest: optional(field.whole(t('最近几期', 'Latest'), { min: 1, max: 500, hint: '1-500' })),
  },
  columns: [
    column.choice('lotteryId', t('游戏', 'Game'), lotteries, { only: 'detail' }),
    column.id('qiShu', t('期号', 'Period'), { rank: 9 }),
    column.time('openTime', t('理论开奖时间', 'Due at'), { rank: 6 }),
    column.time('addTime', t('实际开奖时间', 'Drawn at'), { rank: 3 }),
    column.id('results', t('开奖结果', 'Result'), {
      rank: 9,
      cell: ({ lotteryId, results }) => ({
        text: drawSpans(lotteryId, results)
          .map(({ text }) => text)
          .join(''),
      }),
    }),
    column.derived(
      'fan',
      t('番', 'Fan'),
      ({ lotteryId, results }) => {
        const sum = readDraw(lotteryId, results)?.sum;
        return sum === undefined ? missing : { text: String(fanOf(sum)) };
      },
      { rank: 1 },
    ),
    column.money('winLost', t('平台盈亏', 'House win/loss'), { signed: true, rank: 7 }),
  ],
  async fetch({ api }, { lottery, period, latest }, page) {
    const found =
      latest && !period
        ? pageOf(await latestDraws(api, lottery, latest), page)
        : await listResults(api, lottery, period, page);
    return { ...found, totals: undefined, rows: found.rows.map((row): DrawRow => ({ lotteryId: lottery, ...row })) };
  },
  id: ({ lotteryId, qiShu }) => `${lotteryId} ${qiShu}`,
});
