// Making a list: the withdrawals are approved, and those that the server has debited are written to its file.
import { writeFile } from 'node:fs/promises';
import { type Order, orderKindOf, orderState } from '../../../api/money/orders.ts';
import { explain, GuardError, InputError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { field } from '../../../engine/declare/fields.ts';
import { writeWholeFile } from '../../../engine/export/file.ts';
import { journalAsDone, openUnknowns, recordOf, signedNow } from '../../../engine/record/entries.ts';
import { recoverUnknowns } from '../../../engine/record/recover.ts';
import type { Session } from '../../../engine/session.ts';
import {
  type Change,
  decidedChange,
  notSent,
  type Plan,
  type Result,
  refused,
  skipped,
  type Verdict,
} from '../../../engine/write/plan.ts';
import { flush } from '../../../state/record/folder.ts';
import {
  findTransfer,
  listFiles,
  lists,
  openTransfersIn,
  saveTransfer,
  type Transfer,
  transferRows,
} from '../../../state/record/transfers.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { findRows } from '../find-rows.ts';
import { orderQueue } from '../orders/queue.ts';
import { allDifferences, differenceIn, payeeDifference, termLabels } from '../settlement.ts';
import { approvalAction, loadTransferTerms, planApprovals } from './approval.ts';
import { checkPath, encodeList, type ListFile, realPathOf } from './list-file.ts';
import { aboutTransfer, describeTransfer, onList, onNamedList, totalOfTransfers } from './standing.ts';

export const listName = field.text(t('名单名', 'Name'), {
  required: t('请给名单起个名字', 'Give the list a name'),
  maxLength: 60,
});

export function checkNewList(session: Session, name: string, { path }: ListFile): void {
  if (lists.find(recordOf(session), name))
    throw new InputError(
      t(
        `已有转账名单 ${name}；请换一个名字，或用 transfers export 再写一份`,
        `There is a transfer list named ${name}; choose another name, or write it again with transfers export`,
      ),
    );
  checkPath(session, path);
}

function describeRows(transfers: readonly Transfer[]): Phrase {
  const total = totalOfTransfers(transfers).format();
  return t(`${transfers.length} 笔，合计 ${total}`, `${transfers.length} rows, total ${total}`);
}

/** Reads each order again. Gives what keeps one off the list, having put that in the record. */
async function heldAgainstServer(session: Session, owed: readonly Transfer[]): Promise<Map<string, Verdict>> {
  const record = recordOf(session);
  const queue = { ...orderQueue(session, 'down'), onUnreadable: () => {} };
  const players = new Map(owed.map(({ id, userId }) => [id, userId]));
  const [orders, terms] = await Promise.all([
    findRows(queue, [...players.keys()], (id) => players.get(id)),
    loadTransferTerms(session),
  ]);
  const objection = (transfer: Transfer, order: Order | undefined): Verdict | undefined => {
    if (findTransfer(record, transfer.id)?.state !== 'owed') return undefined;
    if (!order)
      return notSent(t('服务器上读不到这个订单，仍是待转账', 'Its order could not be read, so it is still owed'));
    if (order.state !== orderState.processed || orderKindOf(order) !== 'down') {
      transferRows.remove(record, 'id = ?', transfer.id);
      return refused(
        t('服务器上这个订单没有通过，未列入名单', 'On the server it is not approved, so it was not listed'),
      );
    }
    const difference = allDifferences([
      differenceIn(termLabels.amount, Money.of(transfer.amount).format(), order.balance.format()),
      payeeDifference(transfer.payee, order),
    ]);
    if (!difference) return undefined;
    const reason = labelled(t('通过的那一刻订单被改了', 'the order was changed just as it was approved'), difference);
    saveTransfer(record, { ...transfer, ...terms(order), ...signedNow(session), state: 'failed', reason });
    lists.addIfNew(record, { name: transfer.list, ...signedNow(session) });
    const next = t(
      '已扣分，未列入名单；核实后重转或退分',
      'it is debited and on no list; check it, then retry or refund it',
    );
    return notSent(joined([reason, next], t('；', '; ')));
  };
  return record.transact(() => {
    const verdicts = new Map<string, Verdict>();
    for (const transfer of owed) {
      const verdict = objection(transfer, orders.get(transfer.id));
      if (verdict) verdicts.set(transfer.id, verdict);
    }
    return verdicts;
  });
}

/** The list is committed before its file takes its name: a list without a file can be exported, and the reverse paid twice. */
async function writeList(session: Session, name: string, file: ListFile, rows: readonly Transfer[]): Promise<void> {
  const record = recordOf(session);
  const bytes = await encodeList(file, name, rows);
  await writeWholeFile(file.path, async (draft) => {
    await writeFile(draft, bytes);
    flush(draft);
    await record.transact(() => {
      const warning = record.toldWarning();
      if (warning) throw new GuardError(warning);
      checkPath(session, file.path);
      if (rows.some(({ id }) => findTransfer(record, id)?.state !== 'owed'))
        throw new GuardError(t('别的进程刚把其中一笔列入了名单', 'Another run has just listed one of them'));
      const [signed, by] = [signedNow(session), { ...session, now: session.now() }];
      if (onList(session, name).some(({ state }) => state !== 'failed')) checkNewList(session, name, file);
      lists.addIfNew(record, { name, ...signed });
      listFiles.add(record, { list: name, path: realPathOf(file.path) });
      for (const row of rows) saveTransfer(record, { ...row, ...signed, state: 'listed', list: name });
      const label = joined([describeRows(rows), rows.map(({ id }) => id).join(', '), file.path], '; ');
      journalAsDone(
        record.journal,
        by,
        { action: 'transfers.list', label, transferList: name },
        t('已写出', 'Written'),
      );
    });
    // Before there is a file to pay from: a record from just before this would list them again.
    record.remember();
  });
}

/** Lists those of these results that are done and still owed, and says of each how it then stands. */
async function listDone(session: Session, name: string, file: ListFile, results: readonly Result[]): Promise<Result[]> {
  const record = recordOf(session);
  const done = results.filter(({ outcome }) => outcome === 'done');
  const owed = () =>
    done.flatMap(({ change }) => findTransfer(record, change.id ?? '') ?? []).filter(({ state }) => state === 'owed');
  let objections = new Map<string, Verdict>();
  let failure: Result[] = [];
  try {
    if (owed().length > 0) objections = await heldAgainstServer(session, owed());
    const rows = owed().filter(({ id }) => !objections.has(id));
    if (rows.length > 0) await writeList(session, name, file, rows);
  } catch (error) {
    const next = onList(session, name).some(({ state }) => state === 'listed')
      ? t(`请用 transfers export ${name} 写出`, `write it with transfers export ${name}`)
      : t('已通过的仍是待转账，会列入下一份名单', 'what was approved is owed, and goes on the next list');
    const verdict = notSent(joined([explain(error), next], t('；', '; ')));
    failure = [{ ...verdict, change: decidedChange({ label: t('名单未写出', 'The list was not written') }, verdict) }];
  }
  const told = (result: Result): Result => {
    const { id = '' } = result.change;
    const transfer = done.includes(result) ? findTransfer(record, id) : undefined;
    const isWritten = transfer?.list === name && transfer.state === 'listed' && failure.length === 0;
    const message = transfer && joined([describeTransfer(transfer), isWritten && file.path], ' → ');
    return { ...result, ...(message && { message }), ...objections.get(id) };
  };
  return [...results.map(told), ...failure];
}

/** Its points were counted when it was approved, so it has no amount for the limits. */
const owedChange = (transfer: Transfer, list: string): Change => ({
  ...aboutTransfer(transfer),
  amount: undefined,
  label: joined([
    aboutTransfer(transfer).label,
    Money.of(transfer.amount).format(),
    t('（此前已扣分）', '(debited earlier)'),
  ]),
  transferList: list,
  journal: { action: 'transfers.list', minor: true, movesPoints: undefined },
  send: async () => true,
});

/** Adds all that is owed to a plan of approvals, and has the list written when they are through. */
export function withListing(session: Session, approvals: Plan, name: string, file: ListFile): Plan {
  const record = recordOf(session);
  const owed = openTransfersIn(record).filter(({ state, refunding }) => state === 'owed' && !refunding);
  const asked = approvals.changes.filter(({ id }) => !owed.some((transfer) => transfer.id === id));
  // One that was approved otherwise must not pass for one that is listed.
  const settled = (change: Change): Change => {
    const { id = '', decided } = change;
    if (decided?.outcome !== 'skipped') return change;
    const transfer = findTransfer(record, id);
    return { ...change, decided: transfer ? skipped(describeTransfer(transfer)) : refused(decided.message) };
  };
  return {
    ...approvals,
    title: t(
      `通过并扣分，列入名单 ${name}，写到 ${file.path}`,
      `Approve, debit and list in ${name}, written to ${file.path}`,
    ),
    changes: [...asked.map(settled), ...owed.map((transfer) => owedChange(transfer, name))],
    notes:
      owed.length > 0
        ? [labelled(t('另有此前已扣分、待转账的', 'Also on it, as they are owed'), describeRows(owed))]
        : [],
    afterwards: (results) => listDone(session, name, file, results),
  };
}

/** An approval of an earlier run that turns out to have been made is owed, and belongs on this list. */
export async function settleEarlierApprovals(session: Session): Promise<void> {
  await session.serverNow();
  await recoverUnknowns(
    session,
    openUnknowns(session).filter(({ action }) => action === approvalAction),
  );
}

export async function planList(
  session: Session,
  orders: readonly Order[],
  name: string,
  file: ListFile,
): Promise<Plan> {
  checkNewList(session, name, file);
  await settleEarlierApprovals(session);
  return withListing(session, await planApprovals(session, orders, name), name, file);
}

/** The list again, with only the rows that are not known to have been paid or to have failed. */
export function planCopy(session: Session, name: string, file: ListFile): Plan {
  const record = recordOf(session);
  const listed = () => onNamedList(session, name).filter(({ state }) => state === 'listed');
  const rows = listed();
  checkPath(session, file.path);
  const copy: Change = {
    label: labelled(t(`名单 ${name} 的副本`, `A copy of the list ${name}`), describeRows(rows)),
    transferList: name,
    decided:
      rows.length === 0
        ? skipped(t('没有还要转的，未写文件', 'Nothing is left to pay, so no file was written'))
        : undefined,
    async send() {
      const bytes = await encodeList(file, name, listed(), session.now());
      await record.transact(() => {
        checkPath(session, file.path);
        listFiles.add(record, { list: name, path: realPathOf(file.path) });
      });
      await writeWholeFile(file.path, [bytes]);
      return true;
    },
  };
  return {
    action: 'transfers.export',
    title: t('写转账名单的副本', 'Write a copy of the transfer list'),
    local: true,
    changes: [copy],
    messages: { done: t(`已写入 ${file.path}`, `Written to ${file.path}`) },
  };
}
