import { useCallback, useEffect, useRef } from 'react';
import { type BannerState, bannerState, fanOf, readDraw } from '../../domain/draws.ts';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { formatCountdown } from '../../domain/time.ts';
import { type BannerData, drawSpans, loadBanner } from '../../operations/reports/draws.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { KeyScope } from '../../ui/keys.tsx';
import { Line, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { loadingText, staleText } from '../kit/LoadNotice.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { useLoad, usePolling } from '../kit/use-load.ts';

interface BannerProps {
  lotteryId: Id;
  /** It takes exactly this many rows. One row drops the last period's number when it is too narrow. */
  rows?: 1 | 2;
  /** Called when a new result is out. */
  onDraw?(): void;
}

const periodName = (period: string) => t(`${period}期`, `#${period}`);

function nextRound(period: string, state: BannerState, millisecondsLeft: number): Piece[] {
  const countdown = formatCountdown(millisecondsLeft);
  const status: Record<BannerState, Piece> = {
    open: { text: t(`${countdown} 后封盘`, `closes in ${countdown}`), tone: 'good' },
    waiting: { text: t('等待开盘', 'waiting to open'), tone: 'muted' },
    closed: { text: t('已封盘', 'closed'), tone: 'warn' },
  };
  return [' ', period && { text: joined([periodName(period), ' '], ''), tone: 'strong' }, status[state]];
}

function lastResult(game: Id, last: BannerData['last']): Piece[] {
  if (!last) return [{ text: t('暂无开奖', 'no draw yet'), tone: 'muted' }];
  const sum = readDraw(game, last.result)?.sum;
  return [
    ...drawSpans(game, last.result),
    sum !== undefined && { text: t(`  ${fanOf(sum)}番`, `  fan ${fanOf(sum)}`), tone: 'accent' },
  ];
}

function LiveBanner({ lotteryId, rows = 1, onDraw }: BannerProps) {
  const session = useSession();
  const say = useSay();
  const { width } = useRoom();
  const { data, error, poll } = useLoad(useCallback(() => loadBanner(session, lotteryId), [session, lotteryId]));
  const left = (data?.closesAt ?? 0) - useNow().getTime();
  const lastPeriod = data?.last?.period ?? '';
  const state = bannerState(lotteryId, lastPeriod, data?.nextPeriod ?? '', left);
  usePolling(poll, state === 'open' ? session.timing.refreshMs : session.timing.drawPollMs);

  const announced = useRef(lastPeriod);
  useEffect(() => {
    if (announced.current && announced.current !== lastPeriod) onDraw?.();
    announced.current = lastPeriod;
  }, [lastPeriod, onDraw]);

  if (!data) {
    return (
      <>
        <Line pieces={[' ', error ? { text: explain(error), tone: 'bad' } : { text: loadingText, tone: 'muted' }]} />
        {rows === 2 && <Line />}
      </>
    );
  }
  const stale: Piece[] = error ? [{ text: staleText, tone: 'bad' }] : [];
  const next = nextRound(data.nextPeriod, state, left);
  const name: Piece = lastPeriod && { text: joined([periodName(lastPeriod), ' '], ''), tone: 'muted' };
  const result = lastResult(lotteryId, data.last);
  if (rows === 2) {
    return (
      <>
        <Line pieces={next} right={stale} />
        <Line pieces={[' ', name, ...result]} />
      </>
    );
  }
  const fits = widthOfPieces([...next, '   ', name, ...result, ...stale], say) <= width;
  return <Line pieces={[...next, fits ? '   ' : '  ', fits && name, ...result]} right={stale} />;
}

/** The next period and its countdown, and the last draw. It loads and polls by itself, and never holds up typing. */
export function Banner(props: BannerProps) {
  return (
    <KeyScope active={false}>
      <LiveBanner key={props.lotteryId} {...props} />
    </KeyScope>
  );
}
