import { useCallback, useEffect } from 'react';
import { existing } from '../../domain/errors.ts';
import type { Action } from '../../engine/declare/action.ts';
import { approveOrders, cancelOrders } from '../../operations/money/orders/actions.ts';
import { withHolds } from '../../operations/money/orders/keeping.ts';
import { type Order, rereadOrder } from '../../operations/money/orders/queue.ts';
import { reviewDesk } from '../../operations/money/orders/review-desk.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { Area } from '../../ui/Panel.tsx';
import { staleMark } from '../kit/LoadNotice.tsx';
import { type Navigation, useNavigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { ReviewPane } from '../money/ReviewPane.tsx';
import { playerJumps } from './jumps.tsx';

/** One order with its review. It follows the order when somebody settles it. */
function OrderPage({ found }: { found: Order }) {
  const session = useSession();
  const write = useWrite();
  const { height } = useRoom();
  const loaded = useLoad(
    useCallback(
      async () =>
        withHolds(session, [
          existing(await rereadOrder(session, found), t(`订单 ${found.id}`, `order ${found.id}`)),
        ])[0],
      [session, found],
    ),
    pendingWatch(session).queues,
  );
  const order = loaded.data ?? found;
  const { page, chat } = playerJumps(useNavigation(), order.userId);
  // biome-ignore lint/correctness/useExhaustiveDependencies: settling the order moves the player's balance
  useEffect(() => reviewDesk(session).refresh([order.userId]), [session, order.userId, order.state]);
  const reload = () => {
    reviewDesk(session).refresh([order.userId]);
    loaded.reload();
  };
  useKeys([
    ...[approveOrders, cancelOrders].map((action: Action<Order>) => ({
      ...write.key(action, [order]),
      hint: !action.unavailable?.(order),
    })),
    page,
    chat,
    reloadKey(reload),
  ]);
  return (
    <>
      <Line
        pieces={[
          { text: t(` 订单 ${order.id}`, ` Order ${order.id}`), tone: 'strong' },
          staleMark({ ...loaded, data: order }),
        ]}
      />
      <Area height={height - 1}>
        <ReviewPane order={order} />
      </Area>
    </>
  );
}

export const openOrder = (navigation: Navigation, order: Order): void =>
  navigation.push(`order ${order.id}`, <OrderPage found={order} />);
