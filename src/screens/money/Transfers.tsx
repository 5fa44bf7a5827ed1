// Transfers in the console: their own two screens, and what the table of withdrawals gains from them.

import { useCallback, useMemo } from 'react';
import { theRow } from '../../domain/errors.ts';
import { parsePath } from '../../domain/paths.ts';
import { wallTime } from '../../domain/time.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import type { List } from '../../engine/declare/list.ts';
import type { Session } from '../../engine/session.ts';
import type { HeldOrder } from '../../operations/money/orders/keeping.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { alreadySettled } from '../../operations/money/settlement.ts';
import {
  describeOpenTransfers,
  type ListRow,
  listOfLists,
  transferList,
} from '../../operations/money/transfers/list.ts';
import { listName, planCopy, planList } from '../../operations/money/transfers/listing.ts';
import { markFailed, markPaid, refundTransfers, retryTransfers } from '../../operations/money/transfers/steps.ts';
import { type Say, t } from '../../text/phrase.ts';
import { useSay } from '../../ui/context.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { useWrite, type Writer } from '../kit/write/use-write.tsx';

const file = {
  ...field.text(t('名单文件', 'File'), { required: t('请输入文件名', 'Enter a file name'), hint: '.xlsx, .csv' }),
  kind: 'file' as const,
};

/** As `1226-210405`. */
const stampOf = (session: Session) => wallTime(session.now()).slice(5, 19).replace(/[-:]/g, '').replace('T', '-');

const listDraft = (session: Session, say: Say) => ({
  name: stampOf(session),
  file: `${say(t('转账', 'transfers'))}-${stampOf(session)}.xlsx`,
});

export const newList = (session: Session, say: Say) =>
  defineAction<HeldOrder, { name: string; file: string }>({
    label: t('通过并出名单', 'Approve and list'),
    key: 'T',
    on: 'marked',
    unavailable: alreadySettled,
    form: {
      title: t(
        '新的转账名单：先扣分，再连同待转账的一起写出',
        'A new transfer list: debit first, then list these and all that is owed',
      ),
      fields: { name: listName, file },
    },
    draft: () => listDraft(session, say),
    plan: (_session, orders, values) => planList(session, orders, values.name, { path: parsePath(values.file), say }),
  });

export const listOwedKey = (session: Session, say: Say, write: Writer): Binding => ({
  ...write.key(newList(session, say)),
  label: t('待转账的出名单', 'List what is owed'),
  onPress: () => write.act(newList(session, say), [], { initial: listDraft(session, say) }),
});

const writeCopy = (session: Session, say: Say) =>
  defineAction<ListRow, { file: string }>({
    label: t('名单副本', 'Copy of the list'),
    key: 'W',
    on: 'row',
    form: { title: t('再写一份名单，不含已了结的', 'Write the list again, without its closed rows'), fields: { file } },
    about: ({ name }) => name,
    draft: () => ({ file: `${say(t('转账副本', 'transfers-copy'))}-${stampOf(session)}.xlsx` }),
    plan: (_session, rows, values) => planCopy(session, theRow(rows).name, { path: parsePath(values.file), say }),
  });

const steps = [markPaid, markFailed, retryTransfers, refundTransfers].map((action) => ({ ...action, seldom: true }));

/** The table of withdrawals with their transfers. Any other table is left as it is. */
export function useTransfers<Filter>(plain: List<HeldOrder, Filter>) {
  const session = useSession();
  const say = useSay();
  const navigation = useNavigation();
  const applies = plain.queue === 'down';
  const open = useLoad(
    useCallback(async () => (applies ? describeOpenTransfers(session) : undefined), [session, applies]),
    pendingWatch(session).record,
  ).data;
  const list = useMemo(
    (): List<HeldOrder, Filter> =>
      applies
        ? {
            ...plain,
            unmarkable: (order) => (order.transfer ? undefined : plain.unmarkable?.(order)),
            actions: [...(plain.actions ?? []), newList(session, say), ...steps],
          }
        : plain,
    [plain, applies, session, say],
  );
  const key: Binding = { keys: ['R'], label: transferList.title, onPress: () => navigation.open(transfersRoute.name) };
  const hint = { text: t('R 查看', 'R shows them'), tone: 'muted' } as const;
  return {
    list,
    key: applies && key,
    above: open && {
      height: 1,
      render: () => <Line pieces={[' ', { text: open, tone: 'accent' }]} right={[' ', hint, ' ']} />,
    },
  };
}

function Transfers() {
  const session = useSession();
  const say = useSay();
  const navigation = useNavigation();
  const write = useWrite();
  const keys: Binding[] = [
    listOwedKey(session, say, write),
    { keys: ['R'], label: listOfLists.title, hint: true, onPress: () => navigation.open(listsRoute.name) },
  ];
  return <ListView list={transferList} keys={() => keys} />;
}

function Lists() {
  const session = useSession();
  const say = useSay();
  const list = useMemo(
    () => ({ ...listOfLists, actions: [...(listOfLists.actions ?? []), writeCopy(session, say)] }),
    [session, say],
  );
  return <ListView list={list} />;
}

export const transfersRoute: Route = { name: 'Transfers', title: transferList.title, View: Transfers };

export const listsRoute: Route = { name: 'Runs', title: listOfLists.title, View: Lists };
