// Transfer runs in the console: their own list, and what the table of withdrawals gains from them.
import { useCallback, useMemo } from 'react';
import { parsePath } from '../../domain/paths.ts';
import { wallTime } from '../../domain/time.ts';
import { type Action, defineAction } from '../../engine/declare/action.ts';
import { field } from '../../engine/declare/fields.ts';
import type { List } from '../../engine/declare/list.ts';
import { theRow } from '../../engine/existing.ts';
import type { Session } from '../../engine/session.ts';
import { approveOrders } from '../../operations/money/orders/actions.ts';
import { releaseOrder } from '../../operations/money/orders/holds.ts';
import type { HeldOrder } from '../../operations/money/orders/keeping.ts';
import { chooseAfresh, describeOpenRuns, transferList } from '../../operations/money/runs/list.ts';
import { checkNewRun, planCopy, planRun, runName } from '../../operations/money/runs/listing.ts';
import type { Transfer } from '../../operations/money/runs/record.ts';
import { planRelease, planSettling } from '../../operations/money/runs/settling.ts';
import { alreadySettled } from '../../operations/money/settlement.ts';
import { type Say, t } from '../../text/phrase.ts';
import { useSay } from '../../ui/context.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

const file = {
  ...field.text(t('名单文件', 'File'), { required: t('请输入文件名', 'Enter a file name'), hint: '.xlsx, .csv' }),
  kind: 'file' as const,
};

/** As `1226-2104`. */
const stampOf = (session: Session) => wallTime(session.now()).slice(5, 16).replace(/[-:]/g, '').replace('T', '-');

const listForTransfer = (session: Session, say: Say) =>
  defineAction<HeldOrder, { run: string; file: string }>({
    label: t('转账名单', 'Transfer list'),
    key: 'T',
    on: 'marked',
    unavailable: alreadySettled,
    form: {
      title: t('列入转账批次，并写出名单', 'Make a transfer run, and write its list'),
      fields: { run: runName, file },
    },
    draft: () => ({ run: stampOf(session), file: `${say(t('转账', 'transfers'))}-${stampOf(session)}.xlsx` }),
    plan(_session, orders, values) {
      const sheet = { path: parsePath(values.file), say };
      checkNewRun(session, values.run, sheet);
      return planRun(session, orders, values.run, sheet);
    },
  });

const writeCopy = (session: Session, say: Say) =>
  defineAction<Transfer, { file: string }>({
    label: t('名单副本', 'Copy of the list'),
    key: 'T',
    on: 'row',
    form: { title: t('再写一份名单，不含已了结的', 'Write the list again, without its closed rows'), fields: { file } },
    about: ({ run }) => run,
    draft: () => ({ file: `${say(t('转账副本', 'transfers-copy'))}-${stampOf(session)}.xlsx` }),
    plan: (_session, rows, values) => planCopy(session, theRow(rows).run, { path: parsePath(values.file), say }),
  });

/** On rows that are all in runs, approving and releasing are done as the run does them. */
function throughRuns(action: Action<HeldOrder>): Action<HeldOrder> {
  const inRuns = { [approveOrders.key]: planSettling, [releaseOrder.key]: planRelease }[action.key];
  if (!inRuns) return action;
  return {
    ...action,
    plan: async (session, rows, values) =>
      rows.every(({ run }) => run)
        ? inRuns(session, await chooseAfresh(session, rows), '')
        : action.plan(session, rows, values),
  };
}

/** The table of withdrawals with its runs. Any other table is left as it is. */
export function useRuns<Filter>(plain: List<HeldOrder, Filter>) {
  const session = useSession();
  const say = useSay();
  const navigation = useNavigation();
  const applies = plain.queue === 'down';
  const open = useLoad(
    useCallback(async () => (applies ? describeOpenRuns(session) : undefined), [session, applies]),
  ).data;
  const list = useMemo(
    () =>
      applies
        ? { ...plain, actions: [...(plain.actions ?? []).map(throughRuns), listForTransfer(session, say)] }
        : plain,
    [plain, applies, session, say],
  );
  const key: Binding = { keys: ['R'], label: transferList.title, run: () => navigation.open(runsRoute.name) };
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

function Runs() {
  const session = useSession();
  const say = useSay();
  const list = useMemo(
    () => ({ ...transferList, actions: [...(transferList.actions ?? []), writeCopy(session, say)] }),
    [session, say],
  );
  return <ListView list={list} />;
}

export const runsRoute: Route = { name: 'Runs', title: transferList.title, View: Runs };
