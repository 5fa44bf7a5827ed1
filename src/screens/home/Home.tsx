import { deductPoints, sendPoints } from '../../operations/payments.ts';
import { useRoom } from '../../ui/context.tsx';
import { KeyScope, useKeys } from '../../ui/keys.tsx';
import { Area } from '../../ui/Panel.tsx';
import { usePanes } from '../navigation.ts';
import { OrderTable } from '../orders/Orders.tsx';
import { useWrite } from '../write/use-write.tsx';
import { Cards, cardsHeight } from './Cards.tsx';

export function Home() {
  const write = useWrite();
  const [pane] = usePanes(3);
  const tablesHeight = useRoom().height - cardsHeight;
  useKeys(
    [sendPoints, deductPoints].map((action) => ({
      keys: [action.key],
      label: action.label,
      hint: true,
      disabled: write.disabled,
      run: () => write.act(action, []),
    })),
    { priority: 'view' },
  );
  return (
    <>
      <KeyScope active={pane === 2}>
        <Cards />
      </KeyScope>
      <Area height={Math.ceil(tablesHeight / 2)}>
        <KeyScope active={pane === 0}>
          <OrderTable kind="up" />
        </KeyScope>
      </Area>
      <Area height={Math.floor(tablesHeight / 2)}>
        <KeyScope active={pane === 1}>
          <OrderTable kind="down" />
        </KeyScope>
      </Area>
    </>
  );
}
