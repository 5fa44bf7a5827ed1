import { useCallback, useMemo } from 'react';
import type { Id } from '../../domain/ids.ts';
import { choiceCell } from '../../engine/declare/columns.ts';
import { fixedOptionsOnly } from '../../engine/declare/options.ts';
import type { HeldOrder } from '../../operations/money/orders/keeping.ts';
import { orderLists } from '../../operations/money/orders/list.ts';
import type { OrderFilter, OrderKind } from '../../operations/money/orders/queue.ts';
import { approveWithStatement } from '../../operations/money/statements/loaded.ts';
import { accountTypes, payAccounts } from '../../operations/players/lookup.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import { FramedTable } from '../../ui/FramedTable.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { accountCopyables, useCopy } from '../kit/copy.ts';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { usePane } from '../kit/list/PartsPane.tsx';
import { noRow } from '../kit/list/use-row-keys.ts';
import type { Route, RouteProps } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { ReviewPane } from './ReviewPane.tsx';
import { useTransfers } from './Transfers.tsx';
import { useReviews } from './use-reviews.ts';
import { useStatement } from './use-statement.tsx';

function Accounts({ userId, onClose }: { userId: Id; onClose(): void }) {
  const session = useSession();
  const loaded = useLoad(useCallback(() => payAccounts(session, userId), [session, userId]));
  const rows = (loaded.data ?? []).map(({ payName, payType, payNo }): [string, Phrase, string] => [
    payName,
    choiceCell(payType ?? '—', accountTypes, fixedOptionsOnly).text,
    payNo,
  ]);
  const copyables = () => rows.flatMap(([payName, type, payNo]) => accountCopyables(type, payNo, payName));
  useKeys([{ ...useCopy()(copyables), hint: true }]);
  return (
    <Sheet title={t(`玩家 ${userId} 的下分账户`, `Payout accounts of player ${userId}`)} onClose={onClose}>
      {rows.length > 0 ? (
        <FramedTable titles={[t('姓名', 'Name'), t('类型', 'Type'), t('账号', 'Account')]} rows={rows} />
      ) : (
        <LoadNotice loaded={loaded} empty={t('未绑定', 'No account is bound')} />
      )}
    </Sheet>
  );
}

const lists: typeof orderLists = {
  ...orderLists,
  up: {
    ...orderLists.up,
    actions: orderLists.up.actions?.map((action) =>
      action.key === approveWithStatement.key ? approveWithStatement : action,
    ),
  },
};

export function OrderTable({ kind, uid }: RouteProps & { kind: OrderKind }) {
  const dialogs = useDialogs();
  const pane = usePane((order: HeldOrder) => <ReviewPane order={order} isListed />);
  const statement = useStatement(kind === 'up');
  const reviews = useReviews(statement.isMatched);
  const transfers = useTransfers(lists[kind]);
  const lateColumns = useMemo(
    () => [statement.column ?? [], reviews.lateColumn].flat(),
    [statement.column, reviews.lateColumn],
  );
  return (
    <ListView<HeldOrder, OrderFilter>
      list={transfers.list}
      initialFilter={uid ? { user: uid } : {}}
      onSight={reviews.onSight}
      onReload={() => {
        reviews.onReload();
        void statement.reload();
      }}
      lateColumns={lateColumns}
      above={statement.above ?? transfers.above}
      pane={pane}
      keys={(order, markWhere) => [
        ...statement.keys(order, markWhere),
        transfers.key,
        {
          keys: ['v'],
          label: t('账户', 'Accounts'),
          hint: 'last',
          disabled: order ? undefined : noRow,
          onPress: () => order && dialogs.open((close) => <Accounts userId={order.userId} onClose={close} />),
        },
      ]}
    />
  );
}

export const orderRoute = (name: string, kind: OrderKind): Route => ({
  name,
  title: orderLists[kind].title,
  View: ({ uid }) => <OrderTable kind={kind} uid={uid} />,
});
