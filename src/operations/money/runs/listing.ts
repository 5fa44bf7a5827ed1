// Making a transfer run. The money leaves on its list, so the limits and checks of an approval apply here.
import { GuardError, InputError, RefusedError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { dayOf } from '../../../domain/time.ts';
import { field } from '../../../engine/declare/fields.ts';
import { writeWholeFile } from '../../../engine/export/file.ts';
import { describeWho, recordOf, signedNow, whoIs } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { Claims } from '../../../engine/write/claims.ts';
import { type Change, type Plan, refused, skipped } from '../../../engine/write/plan.ts';
import { describeChange } from '../../../engine/write/wording.ts';
import type { Intent } from '../../../state/record/entry.ts';
import { isOpen, mayCount } from '../../../state/record/entry.ts';
import { findRun, type Member, type Run, saveRun } from '../../../state/record/runs.ts';
import { labelled, t } from '../../../text/phrase.ts';
import { approveOrders } from '../orders/actions.ts';
import type { Order } from '../orders/queue.ts';
import { alreadySettled } from '../settlement.ts';
import { readTransfers, runNamed } from './record.ts';
import { leftAs } from './settling.ts';
import { checkPath, digestOfFile, encodeSheet, type Sheet } from './sheet.ts';

export const runName = field.text(t('批次名', 'Run'), {
  required: t('请给批次起个名字', 'Give the run a name'),
  maxLength: 60,
});

const nameTaken = (name: string) =>
  t(
    `已有转账批次 ${name}，其中的订单不能增减；请换一个名字`,
    `There is a transfer run named ${name}, and its members never change; choose another name`,
  );

function memberOf({ id = '', userId = '', amount = Money.zero, payee, probe }: Change, intent: Intent): Member {
  return {
    id,
    userId,
    amount: amount.text,
    payee: payee as Member['payee'],
    near: probe?.kind === 'order' ? probe.near : null,
    entry: intent.id,
    day: dayOf(new Date(intent.time)),
    flags: intent.flags ?? [],
  };
}

export function checkNewRun(session: Session, name: string, { path }: Sheet): void {
  if (findRun(recordOf(session), name)) throw new InputError(nameTaken(name));
  checkPath(path);
}

export async function planRun(
  session: Session,
  orders: readonly Order[],
  name: string,
  sheet: Sheet,
  note?: string,
): Promise<Plan> {
  const record = recordOf(session);
  const approval = await approveOrders.plan(session, orders, undefined);
  const pending = new Set(orders.filter((order) => !alreadySettled(order)).map(({ id }) => id));
  const entriesOn = (claims: Claims, change: Change) => claims.entriesAbout(change).filter(mayCount);
  const before = new Claims(session);
  const known = new Set(
    approval.changes.flatMap((change) =>
      entriesOn(before, change)
        .filter((entry) => !isOpen(entry))
        .map(({ id }) => id),
    ),
  );

  const claim = (run: Run, changes: readonly Change[]) => {
    if (findRun(record, name)) throw new GuardError(nameTaken(name));
    const claims = new Claims(session);
    const isForeign = (change: Change) =>
      claims.holdsOn(change).some((hold) => describeWho(hold) !== describeWho(whoIs(session)));
    const touched = changes.find(
      (change) => isForeign(change) || entriesOn(claims, change).some(({ id }) => !known.has(id)),
    );
    if (!touched) return saveRun(record, run);
    const why = t(
      '名单未写：别的进程刚处理了其中一笔，请重来',
      'No list was written: another run has just taken one up; try again',
    );
    throw new RefusedError(labelled(why, describeChange(touched)));
  };

  async function send(changes: readonly Change[], intents: readonly Intent[]): Promise<boolean> {
    const members = changes.map((change, at) => memberOf(change, intents[at] as Intent));
    const bytes = await encodeSheet(sheet, name, members);
    const run = { name, ...signedNow(session), members, files: [digestOfFile(bytes)] };
    checkPath(sheet.path);
    // The claim comes first: a run without its file can have a copy, while a file without its run could be paid twice.
    await record.transact(() => claim(run, changes));
    await writeWholeFile(sheet.path, [bytes]).catch(async (error) => {
      await record.transact(() => saveRun(record, { ...run, members: [] }));
      throw error;
    });
    return true;
  }

  const listing = (change: Change): Change => ({
    ...change,
    reason: note,
    transferRun: name,
    // One that is approved already needs no transfer, but must not pass for one that is listed.
    decided: pending.has(change.id ?? '') ? change.decided : refused(change.decided?.message ?? ''),
  });
  return {
    ...approval,
    action: 'orders.run',
    title: t(`列入转账批次 ${name}，写到 ${sheet.path}`, `List in the transfer run ${name}, written to ${sheet.path}`),
    local: true,
    changes: approval.changes.map(listing),
    bulk: { size: Math.max(1, orders.length), send },
    messages: { done: t(`已列入批次 ${name}`, `Listed in the run ${name}`) },
  };
}

/** The list again, with only the rows that are still pending as they were listed. */
export async function planCopy(session: Session, name: string, sheet: Sheet): Promise<Plan> {
  const run = runNamed(session, name);
  checkPath(sheet.path, run);
  const transfers = await readTransfers(session, [run]);
  const members = transfers.filter(({ state }) => state === 'listed').map(({ member }) => member);
  const [count, total] = [members.length, Money.sum(members.map(({ amount }) => Money.of(amount))).format()];
  const record = recordOf(session);
  const copy: Change = {
    label: t(
      `批次 ${name} 的副本：${count} 笔，合计 ${total}`,
      `A copy of the list of ${name}: ${count} rows, total ${total}`,
    ),
    transferRun: name,
    decided:
      count === 0 ? skipped(t('没有还要转的，未写文件', 'Nothing is left to pay, so no file was written')) : undefined,
    async send() {
      const bytes = await encodeSheet(sheet, name, members, session.now());
      await record.transact(() => {
        const fresh = runNamed(session, name);
        saveRun(record, { ...fresh, files: [...fresh.files, digestOfFile(bytes)] });
      });
      await writeWholeFile(sheet.path, [bytes]);
      return true;
    },
  };
  return {
    action: 'orders.run-copy',
    title: t('写转账名单的副本', 'Write a copy of the transfer list'),
    local: true,
    changes: [copy, ...transfers.filter(({ state }) => state === 'possiblyPaid').map(leftAs)],
    uncounted: true,
    messages: { done: t(`已写入 ${sheet.path}`, `Written to ${sheet.path}`) },
  };
}
