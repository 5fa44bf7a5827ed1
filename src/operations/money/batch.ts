// A batch over orders or rebates. Its targets are all collected before any is acted on: acting while paging skips rows.
import type { Id } from '../../domain/ids.ts';
import { compareIds } from '../../domain/ids.ts';
import type { Money } from '../../domain/money.ts';
import { comparable, isMasked, mayBeSame } from '../../domain/names.ts';
import { groupBy } from '../../domain/pool.ts';
import { describeUnreadable, type UnreadableRow } from '../../domain/unreadable.ts';
import { type Change, decidedChange, notSent, type Plan, refused, type Verdict } from '../../engine/write/plan.ts';
import { en, joined, type Phrase, t, zh } from '../../text/phrase.ts';
import { accountTypes } from '../players/lookup.ts';
import type { BatchTarget, TargetKind } from './files/targets.ts';
import { findRows } from './find-rows.ts';
import { isPending, type OnUnreadable, type Queue, type QueueRow } from './queue.ts';
import { allDifferences, differenceIn, hasChanged, notFound, payeeTerms, termLabels } from './settlement.ts';

export interface Selection<Row extends QueueRow> {
  kind: TargetKind;
  queue: Queue<Row>;
  /** The pending rows that pass the filters. */
  pending(onUnreadable: OnUnreadable): Promise<Row[]>;
  filtered: boolean;
  amountOf(row: Row): Money;
  plan(rows: Row[]): Plan | Promise<Plan>;
}

/** A server that mixes the two kinds, or swaps them, must not get a withdrawal approved as a top-up. */
function wrongKind({ probe }: Change, kind: TargetKind): Verdict | undefined {
  if (probe?.kind !== 'order' || probe.direction === kind) return undefined;
  return refused(
    t(
      '未发送：服务器给的是另一方向的订单，请执行 lotdesk doctor',
      'Not sent: the server gave an order of the other kind; run lotdesk doctor',
    ),
  );
}

const bare = (text: string) => comparable(text).replace(/^—$|^['`]/, '');

/** Only a list may mask, and in one place. */
const agrees = (given: string, actual: string): boolean =>
  bare(given) === bare(actual) ||
  (bare(given).split(/\*+/).length === 2 && !isMasked(bare(actual)) && mayBeSame(bare(given), bare(actual)));

function listedPayeeDifference(target: BatchTarget, { payee, userId = '' }: Change): Phrase | undefined {
  if (!payee) return undefined;
  const methodNames = accountTypes.filter(({ value }) => value === payee.payType).map(({ label }) => en(label));
  const accepted = {
    payType: [zh(payee.method), payee.payType ?? '', ...methodNames],
    payName: [payee.payName],
    // In someone's own list, 账号 may be the player's.
    payNo: target.isExport ? [payee.payNo] : [payee.payNo, userId],
  };
  const found = allDifferences(
    payeeTerms.map((term) => {
      const [given, [actual = '']] = [target[term], accepted[term]];
      const isStated = given !== undefined && (target.isExport || (given && actual));
      const differs = isStated && !accepted[term].some((each) => agrees(given, each));
      return differs ? differenceIn(termLabels[term], given, actual) : undefined;
    }),
  );
  const rounded = /^\d(\.\d+)?e\+?\d+$/i.test(target.payNo ?? '');
  return found && joined([found, rounded && t('（账号被表格软件改写了）', '(a spreadsheet has rounded the account)')]);
}

const leftUnread = (id: Id | undefined, row: UnreadableRow): Change =>
  decidedChange({ id, label: id ?? '?' }, notSent(describeUnreadable([row])));

export async function planAllPending<Row extends QueueRow>(selection: Selection<Row>): Promise<Plan> {
  const unreadable: UnreadableRow[] = [];
  const plan = await selection.plan(await selection.pending((rows) => unreadable.push(...rows)));
  const oldestFirst = (a: Change, b: Change) =>
    Number(a.since ?? 0) - Number(b.since ?? 0) || compareIds(a.id ?? '', b.id ?? '');
  const checked = plan.changes.map((change) => ({
    ...change,
    decided: wrongKind(change, selection.kind) ?? change.decided,
  }));
  return {
    ...plan,
    changes: [...checked.sort(oldestFirst), ...unreadable.map((row) => leftUnread(row.id ?? undefined, row))],
  };
}

/** One change for each id, in the order given. */
export async function planTargets<Row extends QueueRow>(
  selection: Selection<Row>,
  targets: readonly BatchTarget[],
): Promise<Plan> {
  const byId = groupBy(targets, ({ id }) => id);
  const unreadable: UnreadableRow[] = [];
  const queue = { ...selection.queue, onUnreadable: (rows: UnreadableRow[]) => unreadable.push(...rows) };
  const found =
    byId.size > 0 ? await findRows(queue, [...byId.keys()], (id) => byId.get(id)?.[0]?.userId) : new Map<Id, Row>();
  const passing = selection.filtered ? new Set((await selection.pending(() => {})).map(({ id }) => id)) : undefined;
  const plan = await selection.plan([...found.values()]);
  const changes = new Map(plan.changes.map((change) => [change.id, change]));

  const objection = (target: BatchTarget, row: Row, change: Change): Verdict | undefined => {
    const { kind, userId = row.userId, amounts = [] } = target;
    const sameKind = !kind || kind === selection.kind || (kind === 'order' && selection.kind !== 'rebate');
    if (!sameKind) return refused(t(`名单里它的种类是 ${kind}`, `The list gives its kind as ${kind}`));
    const difference = allDifferences([
      differenceIn(termLabels.user, userId, row.userId),
      ...amounts.map((amount) => differenceIn(termLabels.amount, amount.format(), selection.amountOf(row).format())),
      listedPayeeDifference(target, change),
    ]);
    if (difference) return hasChanged(difference);
    return passing && isPending(row) && !passing.has(row.id)
      ? refused(t('不符合筛选条件', 'It does not match the filters'))
      : undefined;
  };
  return {
    ...plan,
    changes: [...byId].map(([id, given]) => {
      const [row, change] = [found.get(id), changes.get(id)];
      const suspect = row ? undefined : unreadable.find((each) => each.mayBe(id));
      if (suspect) return leftUnread(id, suspect);
      if (!row || !change) return decidedChange({ id, label: id }, notFound);
      const decided =
        wrongKind(change, selection.kind) ?? given.map((target) => objection(target, row, change)).find(Boolean);
      return decided ? { ...change, decided } : change;
    }),
  };
}
