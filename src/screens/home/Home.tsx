import { deductPoints, sendPoints } from '../../operations/money/payments.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { useRoom } from '../../ui/context.tsx';
import { KeyScope, useKeys } from '../../ui/keys.tsx';
import { Lines } from '../../ui/Line.tsx';
import { clamp } from '../../ui/movement.ts';
import { Area } from '../../ui/Panel.tsx';
import { usePanes } from '../kit/navigation.ts';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { OrderTable } from '../money/Orders.tsx';
import { Cards, cardsHeight } from './Cards.tsx';
import { useBriefing } from './use-briefing.ts';

const shortestTable = 6;
const titleAndHeader = 2;

/** Half of the room, unless one queue is long and the other has rows to spare. */
function upperHeight(room: number, up: number, down: number): number {
  const needed = (count: number) => Math.max(shortestTable, count + titleAndHeader);
  const fitsUpper = needed(up);
  const fitsLower = room - needed(down);
  return clamp(Math.ceil(room / 2), Math.min(fitsUpper, fitsLower), Math.max(fitsUpper, fitsLower));
}

export function Home() {
  const write = useWrite();
  const [pane] = usePanes(3);
  const briefing = useBriefing();
  const tablesHeight = useRoom().height - cardsHeight - briefing.length;
  const counts = useStore(pendingWatch(useSession()).counts);
  const upper = upperHeight(tablesHeight, counts?.up ?? 0, counts?.down ?? 0);
  useKeys([write.key(sendPoints), write.key(deductPoints)], { priority: 'view' });
  return (
    <>
      {briefing.length > 0 && <Lines lines={briefing} />}
      <KeyScope active={pane === 2}>
        <Cards />
      </KeyScope>
      <Area height={upper}>
        <KeyScope active={pane === 0}>
          <OrderTable kind="up" />
        </KeyScope>
      </Area>
      <Area height={tablesHeight - upper}>
        <KeyScope active={pane === 1}>
          <OrderTable kind="down" />
        </KeyScope>
      </Area>
    </>
  );
}
