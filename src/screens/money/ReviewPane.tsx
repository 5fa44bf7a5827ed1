import { useCallback, useEffect, useSyncExternalStore } from 'react';
import { briefTime } from '../../domain/time.ts';
import { fixedOptionsOnly, loadOptions } from '../../engine/declare/options.ts';
import type { HeldOrder } from '../../operations/money/orders/keeping.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { reviewDesk } from '../../operations/money/orders/review-desk.ts';
import {
  backgroundParts,
  careParts,
  checkParts,
  holdPart,
  type LinePart,
  momentSpans,
  notePart,
  orderPart,
  payeePart,
  playerPart,
} from '../../operations/money/orders/review-text.ts';
import { loadedStatement, matchOn } from '../../operations/money/statements/loaded.ts';
import { matchParts } from '../../operations/money/statements/rows.ts';
import type { MoneyEvent } from '../../operations/players/timeline.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { flowedSpans, type LineProps } from '../../ui/Line.tsx';
import { PartsPane } from '../kit/list/PartsPane.tsx';
import { useNow, useSession, useStore } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

interface ReviewPaneProps {
  order: Order & Partial<HeldOrder>;
  /** Its table asks for the review already. */
  isListed?: boolean;
}

const mostMoments = 10;
export const reading: LinePart = [{ text: t('正在读取玩家资料…', "Reading the player's facts…"), tone: 'muted' }];
const copyHint: LinePart = [{ text: t('Y 复制', 'Y copies'), tone: 'muted' }];
export const overflow = t('… 还有更多，按 P 查看', '… P shows the rest');

export const timelineLines = (timeline: readonly MoneyEvent[], now: Date): LineProps[] =>
  timeline.slice(0, mostMoments).map((moment) => {
    const [left, right] = momentSpans(moment, now);
    return { pieces: left.flatMap((span) => [span, ' ']), right: [' ', right] };
  });

/** All that bears on one order, the gravest first. It fills its room, and never waits: facts join it as they come. */
export function ReviewPane({ order, isListed = false }: ReviewPaneProps) {
  const session = useSession();
  const desk = reviewDesk(session);
  const { data: optionsOf = fixedOptionsOnly } = useLoad(
    useCallback(() => loadOptions(session, [payTypes]), [session]),
  );
  const say = useSay();
  const { width, height } = useRoom();
  const now = useNow(60_000);
  const review = useSyncExternalStore(desk.arrived.subscribe, () => desk.reviewOf(order));
  useEffect(() => {
    if (isListed) return;
    desk.want(order, [order]);
    return () => desk.want(order, []);
  }, [desk, order, isListed]);

  const linesOf = (part: LinePart) => flowedSpans(part, say, width);
  const { player, notes = [], timeline = [] } = review ?? {};
  const loaded = useStore(loadedStatement(session));
  const match = loaded && matchOn(loaded, order);
  const { flagged, clear } = checkParts(
    order,
    review?.checks ?? desk.checksOf(order) ?? [],
    match && (match.result === 'matched' ? 'seen' : 'unseen'),
  );
  const [verdict = [], ...candidates] = match ? matchParts(match, isListed) : [];
  const isShort = height < 12;
  const readAt: LinePart = review
    ? [{ text: joined([t('读于', 'read'), briefTime(review.readAt, now)]), tone: 'muted' }]
    : [];
  const payee = [...(isShort ? orderPart(order, now) : []), ...payeePart(order, optionsOf)];
  const hasRoomForHint = isListed && linesOf([...payee, ...copyHint]).length === linesOf(payee).length;
  const deciding = [
    isShort ? [] : [...orderPart(order, now), ...readAt],
    hasRoomForHint ? [...payee, ...copyHint] : payee,
    review ? [...(player === undefined ? [] : playerPart(player, now)), ...(isShort ? readAt : [])] : reading,
    verdict,
    ...(isShort ? [flagged.flat()] : flagged),
    holdPart(order),
    ...(review ? careParts(review) : []),
    ...notes.slice(0, 3).map((note) => notePart(note, now)),
  ];
  const background = [...candidates, clear, ...(review ? backgroundParts(review, now) : [])];
  return (
    <PartsPane deciding={deciding} overflow={overflow} background={background} last={timelineLines(timeline, now)} />
  );
}
