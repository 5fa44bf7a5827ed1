import { useCallback, useContext, useEffect, useMemo, useRef, useState } from 'react';
import type { Order } from '../../operations/money/orders/queue.ts';
import { reviewDesk, termsKey } from '../../operations/money/orders/review-desk.ts';
import { checkMark } from '../../operations/money/orders/review-text.ts';
import { isPending } from '../../operations/money/queue.ts';
import { coalesced } from '../../state/store.ts';
import { t } from '../../text/phrase.ts';
import { useSession } from '../kit/session.ts';
import { VisibleContext } from '../kit/use-load.ts';

/** The players who have an order in one of these lists that is not in the other. */
function playersWithNews(before: readonly Order[], after: readonly Order[]) {
  const onlyIn = (some: readonly Order[], others: readonly Order[]) => {
    const known = new Set(others.map(termsKey));
    return some.filter((order) => !known.has(termsKey(order)));
  };
  return [...onlyIn(before, after), ...onlyIn(after, before)].map(({ userId }) => userId);
}

/** What a table of orders needs to have its rows checked while they are in sight. */
export function useReviews(isMatched: (order: Order) => boolean) {
  const desk = reviewDesk(useSession());
  const visible = useContext(VisibleContext);
  const table = useRef<readonly Order[]>([]);
  const [arrivals, setArrivals] = useState(0);
  useEffect(() => {
    if (!visible) return;
    setArrivals(desk.marked.get());
    const stop = desk.marked.subscribe(coalesced(async () => setArrivals(desk.marked.get())));
    return () => {
      stop();
      desk.want(table, []);
    };
  }, [desk, visible]);

  const onSight = useCallback(
    ({ rows, nearest }: { rows: readonly Order[]; nearest: readonly Order[] }) => {
      if (!visible) return;
      const before = table.current;
      table.current = rows;
      if (rows.length !== before.length || rows.some((row, at) => row !== before[at]))
        desk.forget(playersWithNews(before, rows));
      desk.want(table, nearest);
    },
    [desk, visible],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the cells change as results arrive
  const lateColumn = useMemo(
    () => ({
      title: t('核对', 'Check'),
      cell: (order: Order) =>
        isPending(order) ? checkMark(desk.checksOf(order), order.inOrOut && !isMatched(order)) : { text: '' },
    }),
    [desk, arrivals, isMatched],
  );
  return { onSight, lateColumn, onReload: () => desk.refresh(table.current.map(({ userId }) => userId)) };
}
