// A batch over orders or rebates. Its targets are all collected before any is acted on: acting while paging skips rows.
import type { Id } from '../domain/ids.ts';
import { compareIds } from '../domain/ids.ts';
import type { Money } from '../domain/money.ts';
import { groupBy } from '../domain/pool.ts';
import { t } from '../text/phrase.ts';
import type { Target, TargetKind } from './files/targets.ts';
import { findRows, isPending, type Queue, type QueueRow } from './queue.ts';
import { hasChanged, notFound } from './settlement.ts';
import { type Change, decidedChange, type Plan, refused, type Verdict } from './write/plan.ts';

export type { Target };

export interface Selection<Row extends QueueRow> {
  kind: TargetKind;
  queue: Queue<Row>;
  /** The pending rows that pass the filters. */
  pending(): Promise<Row[]>;
  filtered: boolean;
  amountOf(row: Row): Money;
  plan(rows: Row[]): Plan | Promise<Plan>;
}

export async function planAllPending<Row extends QueueRow>(selection: Selection<Row>): Promise<Plan> {
  const plan = await selection.plan(await selection.pending());
  const oldestFirst = (a: Change, b: Change) =>
    Number(a.since ?? 0) - Number(b.since ?? 0) || compareIds(a.id ?? '', b.id ?? '');
  return { ...plan, changes: plan.changes.toSorted(oldestFirst) };
}

/** One change for each id, in the order given. */
export async function planTargets<Row extends QueueRow>(
  selection: Selection<Row>,
  targets: readonly Target[],
): Promise<Plan> {
  const byId = groupBy(targets, ({ id }) => id);
  const found = byId.size > 0 ? await findRows(selection.queue, [...byId.keys()]) : new Map<Id, Row>();
  const passing = selection.filtered ? new Set((await selection.pending()).map(({ id }) => id)) : undefined;
  const plan = await selection.plan([...found.values()]);
  const changes = new Map(plan.changes.map((change) => [change.id, change]));

  const objection = ({ kind, userId, amount }: Target, row: Row): Verdict | undefined => {
    const sameKind = !kind || kind === selection.kind || (kind === 'order' && selection.kind !== 'rebate');
    if (!sameKind) return refused(t(`名单里它的种类是 ${kind}`, `The list gives its kind as ${kind}`));
    if ((userId && userId !== row.userId) || (amount && !amount.equals(selection.amountOf(row)))) return hasChanged;
    return passing && isPending(row) && !passing.has(row.id)
      ? refused(t('不符合筛选条件', 'It does not match the filters'))
      : undefined;
  };
  return {
    ...plan,
    changes: [...byId].map(([id, given]) => {
      const [row, change] = [found.get(id), changes.get(id)];
      if (!row || !change) return decidedChange({ id, label: id }, notFound);
      const decided = given.map((target) => objection(target, row)).find(Boolean);
      return decided ? { ...change, decided } : change;
    }),
  };
}
