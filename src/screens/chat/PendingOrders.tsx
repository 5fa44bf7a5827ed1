import { useCallback } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { describeOrder, pendingOrdersOf } from '../../operations/chat/orders.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Line, type Piece, widthOfPieces } from '../../ui/Line.tsx';
import { loadingText, staleMark } from '../kit/LoadNotice.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

/** One line: as many of the player's pending orders as fit whole, and how many there are. */
export function PendingOrders({ userId }: { userId: Id }) {
  const session = useSession();
  const say = useSay();
  const { width } = useRoom();
  const loaded = useLoad(
    useCallback(() => pendingOrdersOf(session, userId), [session, userId]),
    pendingWatch(session).queues,
  );
  const { data: orders, error } = loaded;
  if (!orders) {
    return (
      <Line pieces={[' ', error ? { text: explain(error), tone: 'bad' } : { text: loadingText, tone: 'muted' }]} />
    );
  }
  const { length } = orders;
  const pieces: Piece[] = [
    length > 0
      ? { text: t(` 待处理 ${length}`, ` ${length} pending`), tone: 'bad' }
      : { text: t(' 没有待处理订单', ' No pending orders'), tone: 'muted' },
    staleMark(loaded),
  ];
  for (const order of orders) {
    const piece: Piece = { text: joined([' ', describeOrder(order)]), tone: 'warn' };
    if (widthOfPieces([...pieces, piece], say) <= width) pieces.push(piece);
  }
  return <Line pieces={pieces} />;
}
