// The transfer runs that are open, and how each of their withdrawals stands on the server.
import { kindOf, type Order, orderState } from '../../../api/money/orders.ts';
import { InputError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import type { UnreadableRow } from '../../../domain/unreadable.ts';
import { columnsOf } from '../../../engine/declare/columns.ts';
import { type Part, part } from '../../../engine/declare/document.ts';
import { option } from '../../../engine/declare/options.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { findRun, isClaimed, type Member, openRunsIn, type Run, saveRun } from '../../../state/record/runs.ts';
import { en, joined, type Phrase, t, zh } from '../../../text/phrase.ts';
import { findRows } from '../find-rows.ts';
import { describeSettled } from '../orders/actions.ts';
import { orderQueue } from '../orders/queue.ts';
import { isPending } from '../queue.ts';
import { allDifferences, differenceIn, payeeDifference, termLabels } from '../settlement.ts';

export const openRuns = (session: Session): Run[] => openRunsIn(recordOf(session));

export function runNamed(session: Session, name: string): Run {
  const run = findRun(recordOf(session), name);
  if (run) return run;
  const names =
    openRuns(session)
      .map((open) => open.name)
      .join(', ') || '—';
  throw new InputError(
    t(`没有转账批次 ${name}。未结的批次：${names}`, `No transfer run is named ${name}. Open: ${names}`),
  );
}

/** Adds to what is known of some members, by run and order id. */
export function amendMembers(
  session: Session,
  places: readonly { run: string; id: Id }[],
  amend: (member: Member, at: number) => Partial<Member>,
): Promise<void> {
  const record = recordOf(session);
  return record.transact(() => {
    for (const [name, own] of groupBy(places.entries(), ([, { run }]) => run)) {
      const run = runNamed(session, name);
      const indexOf = new Map(own.map(([at, { id }]) => [id, at]));
      const members = run.members.map((member) => {
        const at = indexOf.get(member.id);
        return at === undefined ? member : { ...member, ...amend(member, at) };
      });
      saveRun(record, { ...run, members });
    }
  });
}

const states = [
  option('listed', 'listed', t('待结清', 'listed')),
  { ...option('possiblyPaid', 'possiblyPaid', t('可能已付', 'possibly paid')), tone: 'bad' as const },
  { ...option('paid', 'paid', t('已付，订单未结', 'paid, order open')), tone: 'warn' as const },
  option('settled', 'settled', t('已结', 'settled')),
  option('released', 'released', t('已退回', 'released')),
];

interface Standing {
  state: 'listed' | 'possiblyPaid' | 'paid' | 'settled' | 'released';
  /** How the order differs from what was listed. */
  wording?: Phrase | undefined;
}

/** A withdrawal as it was listed, and how it stands. `operator` and `time` are the run's. */
export interface Transfer extends Standing {
  run: string;
  id: Id;
  userId: Id;
  amount: Money;
  payType: string | null;
  method: string;
  payName: string;
  payNo: string;
  operator: string;
  time: Date;
  /** `wording` for data, which is the same in both languages. */
  detail: string | null;
  member: Member;
  /** As it is now, if it was found. */
  order: Order | undefined;
}

function standingOf(member: Member, order: Order | undefined, isUnreadable = false): Standing {
  if (!isClaimed(member)) return { state: member.released ? 'released' : 'settled' };
  if (!order) {
    const wording = isUnreadable
      ? t('服务器给的订单无法读取', "the server's row for it cannot be read")
      : t('服务器上找不到这个订单', 'the order is not found on the server');
    return { state: member.paid ? 'paid' : 'possiblyPaid', wording };
  }
  const difference = allDifferences([
    differenceIn(termLabels.user, member.userId, order.userId),
    differenceIn(termLabels.amount, Money.of(member.amount).format(), order.balance.format()),
    differenceIn(termLabels.direction, 'down', kindOf(order)),
    payeeDifference(member.payee, order),
  ]);
  if (member.paid) return { state: isPending(order) ? 'paid' : 'settled', wording: difference };
  if (!difference && isPending(order)) return { state: 'listed' };
  if (!difference && order.state === orderState.processed) return { state: 'settled' };
  const wording = joined([!isPending(order) && describeSettled(order), difference], t('；', '; '));
  return { state: 'possiblyPaid', wording };
}

/** Every member of these runs. One that is found settled is recorded so, and is not looked for again. */
export async function readTransfers(session: Session, runs: readonly Run[]): Promise<Transfer[]> {
  const ids = runs.flatMap(({ members }) => members.filter(isClaimed).map(({ id }) => id));
  const unreadable: UnreadableRow[] = [];
  const queue = { ...orderQueue(session, 'down'), onUnreadable: (rows: UnreadableRow[]) => unreadable.push(...rows) };
  const orders = ids.length > 0 ? await findRows(queue, ids) : new Map<Id, Order>();
  const transfers = runs.flatMap(({ name, operator, time, members }) =>
    members.map((member) => {
      const { id, userId, amount, payee } = member;
      const order = orders.get(id);
      const standing = standingOf(member, order, !order && unreadable.some((row) => row.mayBe(id)));
      const listed = { run: name, id, userId, amount: Money.of(amount), ...payee, method: zh(payee.method) };
      const twice =
        member.alsoIn &&
        t(
          `也在批次 ${member.alsoIn} 的名单上，核实是否付了两次`,
          `also on the list of ${member.alsoIn}; check whether it was paid twice`,
        );
      standing.wording ??= twice;
      const detail = standing.wording ? en(standing.wording) : null;
      return { ...listed, operator, time: new Date(time), ...standing, detail, member, order };
    }),
  );
  const found = transfers.filter(({ state, member }) => state === 'settled' && isClaimed(member));
  if (found.length > 0 && !session.readOnly)
    await amendMembers(session, found, () => ({ settled: true })).catch(() => {});
  return transfers;
}

/** What is unsettled in these runs. A member that was approved elsewhere, exactly as listed, is settled. */
export async function openTransfers(session: Session): Promise<Transfer[]> {
  const transfers = await readTransfers(session, openRuns(session));
  return transfers.filter(({ state }) => state !== 'settled' && state !== 'released');
}

const column = columnsOf<Transfer>();

export const transferColumns = [
  column.text('run', t('批次', 'Run'), { rank: 8 }),
  column.id('id', t('订单号', 'Order'), { rank: 9 }),
  column.id('userId', t('玩家ID', 'Player'), { rank: 4 }),
  column.money('amount', t('金额', 'Amount'), { rank: 9 }),
  column.choice('state', t('状态', 'State'), states, { rank: 9 }),
  column.id('payType', t('方式编号', 'Method id'), { only: 'detail' }),
  column.text('method', t('方式', 'Method'), { rank: 3 }),
  column.text('payName', t('姓名', 'Name'), { rank: 7 }),
  column.id('payNo', t('账号', 'Account'), { rank: 5 }),
  column.text('operator', t('列入人', 'Listed by'), { rank: 2 }),
  column.time('time', t('列入时间', 'Listed at'), { rank: 2 }),
  column.text('detail', t('变动', 'What changed'), { rank: 6, cell: ({ wording }) => ({ text: wording ?? '' }) }),
];

export const openRunsPart = (rows: readonly Transfer[] | null): Part =>
  part({ name: 'runs', title: t('未结的转账批次', 'Open transfer runs'), columns: transferColumns, rows });
