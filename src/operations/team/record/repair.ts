// The way on from a record that is not the one we left: what can be saved is, and the server tells what was paid.
import { mkdirSync } from 'node:fs';
import { clockSlackMs } from '../../../domain/clock.ts';
import { GuardError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { referenceIn } from '../../../domain/reference.ts';
import { isoTime, lastDays } from '../../../domain/time.ts';
import { journalAsDone, journalOf, recordOf } from '../../../engine/record/entries.ts';
import { alarmFile, type KnownRecord, raiseAlarms } from '../../../engine/record/known.ts';
import { importIfEarlier } from '../../../engine/record/place.ts';
import { stillRunningMs } from '../../../engine/record/recover.ts';
import { type Trouble, whatHappened } from '../../../engine/record/trouble.ts';
import type { Session } from '../../../engine/session.ts';
import type { Change, Plan } from '../../../engine/write/plan.ts';
import { within } from '../../../state/lock.ts';
import { type Database, withDatabase } from '../../../state/record/database.ts';
import { buildRecord, exclusively } from '../../../state/record/file.ts';
import { recordName } from '../../../state/record/folder.ts';
import { gaps, repairs } from '../../../state/record/tables.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { isWithin } from '../../money/queue.ts';
import { debitedOnServer, takeOpenForListed, unknownAmong } from '../../money/transfers/approval.ts';
import { allPayments, isNews, learn } from '../../money/witness.ts';
import { isAccepted } from '../../players/facts.ts';
import { allSettledIn } from '../../reports/settled.ts';
import { checkOf, openBackup, type RecordCheck } from './backup.ts';
import { mergeRecord } from './merge.ts';

const unknowable = t(
  '服务器不知道的找不回来：丢失期间的自我排除、上分限额、搁置、备注和申请。请重新登记；仍被封禁的玩家可能是自我排除的',
  'The server cannot tell of the exclusions, top-up limits, holds, notes and requests that were lost. Enter them again; a player who is banned may have been self-excluded',
);

/** The day's total as it was last seen, and all that has moved since: nothing tells our approvals from the web client's. */
async function movedToday(session: Session, payments: readonly { amount: Money; time: Date }[]): Promise<Money> {
  const [seen, today] = [recordOf(session).lastSeen(), lastDays(1, session.now())];
  if (!seen) return Money.zero;
  const since = Math.max(+today.from, Date.parse(seen.time) + clockSlackMs);
  const { orders, rebates } = await allSettledIn(session, today);
  const moves = [
    ...payments,
    ...orders.filter(isAccepted).map(({ balance, verifyTime }) => ({ amount: balance, time: verifyTime })),
    ...rebates
      .filter(({ memo }) => !referenceIn(memo))
      .map(({ actualRebate, upTime }) => ({ amount: actualRebate, time: upTime })),
  ];
  const before = isWithin(new Date(seen.time), today) ? Money.of(seen.moved) : Money.zero;
  return Money.sum([before, ...moves.filter(({ time }) => Number(time) >= since).map(({ amount }) => amount?.abs())]);
}

/** What the server can tell: the payments and transfers that bear a reference of ours, and what the day's total must be at least. */
async function askServer(session: Session) {
  await session.serverNow();
  const payments = (await allPayments(session)).filter(({ reference }) => reference);
  const [moved, transfers] = await Promise.all([movedToday(session, payments), debitedOnServer(session)]);
  return { payments, moved, transfers };
}

type Testimony = Awaited<ReturnType<typeof askServer>>;

function carryTotal(session: Session, { moved }: Testimony): void {
  const [journal, now] = [journalOf(session), session.now()];
  const amount = moved.minus(journal.movedToday(now));
  if (amount.sign <= 0) return;
  const label = t('今天已通过、记录里没有的订单和回红', 'Orders and rebates approved today that the record lacks');
  const details = { action: 'audit.carry', label, amount: amount.text, movesPoints: true, front: 'server' } as const;
  journalAsDone(journal, { ...session, now }, details, t('计入当日合计', "Counted towards the day's total"));
}

/** The server does not show such a request yet, and without its entry nothing would keep it from being sent again. */
function refuseWhileRunning(session: Session, { payments }: Testimony, isReplacing: boolean): void {
  const record = recordOf(session);
  const shown = new Set(payments.map(({ reference }) => reference));
  const unshown = [...record.lostRunning(), ...(isReplacing ? record.journal.running : [])].filter(
    ({ reference }) => !shown.has(reference),
  );
  const seconds = Math.ceil(Math.max(...unshown.map((each) => stillRunningMs(session, each))) / 1000);
  if (seconds > 0)
    throw new GuardError(
      t(
        `有一个结果不明的请求可能还在服务器上执行；请 ${seconds} 秒后再来`,
        `A request whose outcome is unknown may still be running on the server; try again in ${seconds} s`,
      ),
    );
}

/** Gives the path at which the record that was there is kept. */
async function replace(
  session: Session,
  testimony: Testimony,
  backup: Database | undefined,
): Promise<string | undefined> {
  const record = recordOf(session);
  const { folder } = record;
  // Every run stops at its next claim, and none must be left to record an outcome in the file that is set aside.
  raiseAlarms(folder, [{ at: record.momentOfRepair(), restoring: true }]);
  if (!(await within(session.timing.lockWaitMs, () => !folder.hasLiveRun || undefined)))
    throw new GuardError(
      t('还有进程在发送；等它结束后再来', 'A process is still sending; try again when it has ended'),
    );
  refuseWhileRunning(session, testimony, true);
  record.close();
  if (backup) return buildRecord(folder, undefined, backup);
  return buildRecord(folder, (fresh) => withDatabase(record.path, (old) => mergeRecord(old, fresh, session.now())));
}

interface Mending {
  action: string;
  label: Phrase;
  testimony: Testimony;
  backup?: string;
}

async function mend(session: Session, { action, label, testimony: earlier, backup }: Mending): Promise<Phrase> {
  const record = recordOf(session);
  const { folder } = record;
  refuseWhileRunning(session, earlier, backup !== undefined);
  mkdirSync(folder.root, { recursive: true, mode: 0o700 });
  const left = record.leftBehind();
  if (left) await importIfEarlier(session.options, left);
  return exclusively(folder, async () => {
    let aside: string | undefined;
    if (backup) aside = await withDatabase(backup, (db) => replace(session, earlier, db), 'ro');
    else if (!record.exists) await buildRecord(folder);
    else if (await record.damage()) aside = await replace(session, earlier, undefined);
    if (left)
      await withDatabase(left.at(recordName), (old) => record.transact(() => mergeRecord(old, record, session.now())));

    // Work went on until the record was set aside, however long the question stood open.
    const testimony = aside ? await askServer(session) : earlier;
    const done = await record.transact(() => {
      const now = session.now();
      const learnt = testimony.payments.filter((payment) => learn(record.journal, payment)).length;
      const listed = takeOpenForListed(session, testimony.transfers).join(', ');
      const message = joined(
        [
          t(`已修复，从服务器补回 ${learnt} 笔付款`, `Repaired; ${learnt} payments were learnt from the server`),
          listed &&
            t(
              `名单 ${listed} 上的转账按“转账中”算：可能已付，请逐笔核实`,
              `the transfers of ${listed} count as listed: they may have been paid, so check each`,
            ),
          aside && t(`原记录留存为 ${aside}`, `what was there is kept as ${aside}`),
        ],
        t('；', '; '),
      );
      carryTotal(session, testimony);
      gaps.remove(record, 'true');
      repairs.add(record, { at: record.momentOfRepair(), time: isoTime(now) });
      journalAsDone(record.journal, { ...session, now }, { action, label }, message);
      return message;
    });
    folder.remove(alarmFile);
    record.takeFault();
    return done;
  });
}

function planMending(session: Session, title: Phrase, mending: Mending): Plan {
  const change: Change = {
    label: mending.label,
    async send() {
      change.done = await mend(session, mending);
      return true;
    },
  };
  const flags = { local: true, mendsRecord: true, needsProfileName: true };
  return { action: mending.action, title, ...flags, notes: [unknowable], changes: [change] };
}

/** Reads all of the record. Damage that it finds stops everyone, as any loss does. */
async function troubleAfterVerifying(record: KnownRecord): Promise<Trouble | undefined> {
  const damage = await record.damage();
  if (damage) raiseAlarms(record.folder, [{ at: record.momentOfRepair(), damage }]);
  return record.trouble();
}

export async function verifyRecord(session: Session): Promise<RecordCheck> {
  const record = recordOf(session);
  return checkOf(record, (await troubleAfterVerifying(record)) && record.toldWarning());
}

function unknownPayments(session: Session, { payments, transfers }: Testimony): Phrase | undefined {
  const record = recordOf(session);
  const { length } = [
    ...payments.filter((payment) => isNews(record.journal, payment)),
    ...unknownAmong(session, transfers),
  ];
  return length > 0
    ? t(
        `服务器上有 ${length} 笔本程序的付款不在记录里`,
        `The server has ${length} payments of ours that the record lacks`,
      )
    : undefined;
}

export const repairTitle = t('修复记录', 'Repair the record');

export async function planRepair(session: Session): Promise<Plan> {
  const record = recordOf(session);
  await importIfEarlier(session.options, record.folder);
  const trouble = await troubleAfterVerifying(record);
  if (trouble?.kind === 'unusable') throw new GuardError(trouble.cause);
  const testimony = await askServer(session);
  const label = trouble ? whatHappened(trouble, record.folder) : unknownPayments(session, testimony);
  const action = 'audit.repair';
  return label
    ? planMending(session, repairTitle, { action, label, testimony })
    : { action, title: repairTitle, local: true, mendsRecord: true, changes: [] };
}

export async function planRestore(session: Session, backup: string): Promise<Plan> {
  await importIfEarlier(session.options, recordOf(session).folder);
  const title = t('从备份恢复记录', 'Restore the record from a backup');
  const label = labelled(backup, await openBackup(session, backup));
  return planMending(session, title, { action: 'audit.restore', label, testimony: await askServer(session), backup });
}
