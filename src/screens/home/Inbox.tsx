import { useCallback, useMemo, useRef } from 'react';
import type { Action } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { markChatDone, snoozeChat } from '../../operations/chat/done.ts';
import { forgetInbox, type InboxRow, inboxKey, inboxList } from '../../operations/home/inbox.ts';
import { approveOrders, cancelOrders, riskOrders } from '../../operations/money/orders/actions.ts';
import { holdOrder, releaseOrder } from '../../operations/money/orders/holds.ts';
import { confirmRebates } from '../../operations/money/rebates/actions.ts';
import { approveWithStatement } from '../../operations/money/statements/loaded.ts';
import { refundTransfers, retryTransfers } from '../../operations/money/transfers/steps.ts';
import { signsKey, signsLabel } from '../../operations/players/care/player.ts';
import { approveRequest, rejectRequest } from '../../operations/team/requests/answers.ts';
import { resolveAsNotSent, resolveAsSent } from '../../operations/team/resolve.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { useSay } from '../../ui/context.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Lines } from '../../ui/Line.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { usePane } from '../kit/list/PartsPane.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { listOwedKey, newList } from '../money/Transfers.tsx';
import { useReviews } from '../money/use-reviews.ts';
import { useStatement } from '../money/use-statement.tsx';
import { inboxPlace, nextKey } from './go-to-inbox.ts';
import { InboxPane } from './InboxPane.tsx';
import { useShiftNote } from './use-briefing.ts';

const column = columnsOf<InboxRow>();

/** With the payee, for `Y`. */
const list = {
  ...inboxList,
  columns: [
    ...inboxList.columns,
    column.id('payNo', t('账号', 'Account'), { only: 'detail' }),
    column.text('payName', t('姓名', 'Name'), { only: 'detail' }),
  ],
  copies: ['payNo', 'payName', 'amount'],
};

const ordersIn = (rows: readonly InboxRow[]) => rows.flatMap((row) => ('order' in row ? row.order : []));

function Inbox() {
  const session = useSession();
  const say = useSay();
  const write = useWrite();
  const navigation = useNavigation();
  const place = inboxPlace(session);
  const statement = useStatement(true);
  const reviews = useReviews(statement.isMatched);
  const note = useShiftNote();
  const listed = useRef<readonly InboxRow[]>([]);
  const { lateColumn, onSight: onOrders } = reviews;
  const onSight = useCallback(
    ({ rows, nearest }: Record<'rows' | 'nearest', readonly InboxRow[]>) => {
      listed.current = rows;
      onOrders({ rows: ordersIn(rows), nearest: ordersIn(nearest) });
    },
    [onOrders],
  );
  const lateColumns = useMemo(
    () => [{ ...lateColumn, cell: (row: InboxRow) => ('order' in row ? lateColumn.cell(row.order) : { text: '' }) }],
    [lateColumn],
  );

  const keysOf = (row: InboxRow): (Binding | false)[] => {
    // Nothing follows the last row, and that sends the cursor to the top.
    const following = () => {
      const next = listed.current[listed.current.findIndex((each) => inboxKey(each) === inboxKey(row)) + 1];
      return next && inboxKey(next);
    };
    const on = <Row,>(rows: readonly Row[], ...actions: Action<Row>[]) =>
      actions.map(
        (action): Binding => ({
          ...write.key(action, rows),
          hint: !action.seldom,
          onPress() {
            const id = following();
            write.act(action, rows, { onSent: () => place.wanted.set({ id }) });
          },
        }),
      );
    const leaveBy = (keys: string[], label: Phrase, route: string): Binding => ({
      keys,
      label,
      hint: true,
      onPress() {
        place.resume = following();
        place.account = row.kind === 'chat' ? row.chat.account : undefined;
        navigation.open(route, row.userId ?? undefined);
      },
    });
    const own = (): Binding[] => {
      switch (row.kind) {
        case 'up':
          return on([row.order], approveWithStatement, cancelOrders, riskOrders, holdOrder, releaseOrder);
        case 'down':
          return on(
            [row.order],
            approveOrders,
            cancelOrders,
            riskOrders,
            holdOrder,
            releaseOrder,
            newList(session, say),
          );
        case 'request':
          return on([row.request], approveRequest, rejectRequest);
        case 'unknown':
          return on([row.entry], resolveAsSent, resolveAsNotSent);
        case 'transfer':
          return row.transfer.state === 'owed'
            ? [listOwedKey(session, say, write)]
            : on([row.transfer], retryTransfers, refundTransfers);
        case 'rebates':
          return [...on(row.rebates, confirmRebates), leaveBy(['enter'], t('逐笔看', 'See each'), 'BackWater')];
        case 'chat':
          return [leaveBy(['enter'], t('回复', 'Reply'), 'Chat'), ...on([row.chat], markChatDone, snoozeChat)];
      }
    };
    return [
      ...own(),
      row.userId !== null && { ...leaveBy(['C'], t('私聊', 'Chat'), 'Chat'), hint: row.kind !== 'chat' },
      row.userId !== null && { ...leaveBy([signsKey], signsLabel, 'Care'), hint: false },
      { ...nextKey(() => place.wanted.set({ id: following() })), hint: true },
      ...(row.kind === 'up' ? statement.keys(row.order) : []),
    ];
  };

  return (
    <ListView
      list={list}
      firstKeys={(row) => (row ? keysOf(row) : [])}
      goTo={useStore(place.wanted)}
      above={{ height: note.length, render: () => note.length > 0 && <Lines lines={note} /> }}
      lateColumns={lateColumns}
      pane={usePane((row: InboxRow) => <InboxPane row={row} />)}
      onSight={onSight}
      onReload={() => {
        forgetInbox(session);
        reviews.onReload();
        void statement.reload();
      }}
    />
  );
}

export const inboxRoute: Route = { name: 'Inbox', title: inboxList.title, View: Inbox };
