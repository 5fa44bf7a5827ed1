import { readDraw } from '../../domain/draws.ts';
import { yearInDays } from '../../domain/ranges.ts';
import { betList } from '../../operations/reports/bets.ts';
import { betsOfDraw, type DrawRow, drawList } from '../../operations/reports/draws.ts';
import { upright } from '../../text/chart.ts';
import { t } from '../../text/phrase.ts';
import type { Span } from '../../text/tone.ts';
import { fit } from '../../text/width.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Line } from '../../ui/Line.tsx';
import { Banner } from '../home/Banner.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { noRow } from '../kit/list/use-row-keys.ts';
import { useDetail } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';

const cellWidth = 3;
const labelWidth = 7;
const largestOf28 = 27;
const smallestBig = 14;

/** The sums of these draws, the newest at the right. It is `barHeight + 2` rows tall. */
function SumChart({ rows, barHeight }: { rows: readonly DrawRow[]; barHeight: number }) {
  const say = useSay();
  const room = Math.floor((useRoom().width - labelWidth) / cellWidth);
  const draws = rows
    .slice(0, room)
    .map(({ lotteryId, results }) => readDraw(lotteryId, results))
    .reverse();
  const sums = draws.flatMap((draw) => draw?.sum ?? []);
  if (sums.length === 0) return null;
  const top = Math.max(largestOf28, ...sums);
  const is28 = draws.every((draw) => !draw || (draw.balls.length === 3 && !draw.balls[0]?.highlighted));
  const line = (label: string, cell: (sum: number) => string, key?: number) => (
    <Line
      key={key}
      pieces={[
        { text: fit(` ${label}`, labelWidth), tone: 'muted' },
        ...sums.map(
          (sum): Span => ({
            text: fit(cell(sum), cellWidth, 'right'),
            tone: is28 && sum >= smallestBig ? 'warn' : 'accent',
          }),
        ),
      ]}
    />
  );
  return (
    <>
      {Array.from({ length: barHeight }, (_, row) =>
        line(
          row === 0 ? say(t('旧→新', 'time→')) : '',
          (sum) => (upright(sum / top, barHeight)[row] ?? '').repeat(2),
          row,
        ),
      )}
      {line(say(t('和值', 'sum')), String)}
      {is28 &&
        top === largestOf28 &&
        line(say(t('大小', 'size')), (sum) => say(sum >= smallestBig ? t('大', 'B') : t('小', 's')))}
    </>
  );
}

const tooOld = t(`投注只能查询 ${yearInDays} 天以内`, `Bets can be read only ${yearInDays} days back`);

export function Draws() {
  const session = useSession();
  const openDetail = useDetail();
  const barHeight = useRoom().height >= 28 ? 4 : 2;
  return (
    <ListView
      list={drawList}
      keys={(draw) => {
        const filter = draw && betsOfDraw(draw, session.now());
        return [
          {
            keys: ['b'],
            label: t('本期投注', 'Its bets'),
            hint: true,
            disabled: filter ? undefined : draw ? tooOld : noRow,
            onPress: () => filter && openDetail(betList, filter),
          },
        ];
      }}
      above={{
        height: barHeight + 3,
        render: ({ filter, rows, reload }) => (
          <>
            <Banner lotteryId={filter.lottery} onDraw={reload} />
            <SumChart rows={rows} barHeight={barHeight} />
          </>
        ),
      }}
    />
  );
}
