// A person's word on an unknown outcome.

import { GuardError, RefusedError } from '../../domain/errors.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { describeWho, type Entry, whoIs } from '../../engine/record/entries.ts';
import { lookAgain, settleEntry, stillRunningMs } from '../../engine/record/recover.ts';
import type { Session } from '../../engine/session.ts';
import { refused, skipped } from '../../engine/write/plan.ts';
import { isOpen } from '../../state/record/entry.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import { actionName } from './action-names.ts';
import { type JournalRow, outcomeName } from './journal-rows.ts';

const notInDoubt = ({ entry, outcome }: JournalRow) =>
  outcome === 'unknown' && isOpen(entry)
    ? undefined
    : joined([t('这一条无需核实（', 'This entry needs no resolving ('), outcomeName(outcome), t('）', ')')], '');

const mayBeInFlight = (milliseconds: number) => {
  const seconds = Math.ceil(milliseconds / 1000);
  return t(
    `服务器可能还在执行这一笔，现在查不到不代表没有发生；请 ${seconds} 秒后再核实`,
    `The server may still be working on it, so not finding it proves nothing yet; check again in ${seconds} s`,
  );
};

/** The server has the first word, and a person's word counts only where the server leaves it open. */
async function resolve(session: Session, entry: Entry, sent: boolean, message: Phrase): Promise<boolean> {
  if (entry.probe) await session.checkSignIn();
  const waitMs = stillRunningMs(session, entry);
  const found = await lookAgain(session, entry);
  if (typeof found === 'object') {
    await settleEntry(session, entry, found);
    if ((found.outcome === 'done') === sent) return true;
    throw new RefusedError(labelled(t('已按服务器的记录登记', "The server's own record was taken"), found.message));
  }
  if (sent && found === 'absent' && entry.probe?.kind !== 'payment')
    throw new RefusedError(t('服务器上这一项仍是待处理', 'On the server it is still pending'));
  if (!sent && waitMs > 0) throw new GuardError(mayBeInFlight(waitMs));
  return settleEntry(session, entry, { outcome: sent ? 'done' : 'notSent', message, by: describeWho(whoIs(session)) });
}

function resolveAction(sent: boolean, key: string, label: Phrase) {
  const outcome = sent ? 'done' : 'notSent';
  return defineAction<JournalRow>({
    label,
    key,
    on: 'row',
    unavailable: notInDoubt,
    plan: (session, rows) => ({
      action: 'audit.resolve',
      title: label,
      local: true,
      changes: rows.map((row) => {
        const refusal = notInDoubt(row);
        return {
          id: row.id,
          userId: row.entry.userId,
          label: joined([row.id, actionName(row.action), row.amount?.format()]),
          reason: outcome,
          decided: refusal && (row.outcome === outcome ? skipped(refusal) : refused(refusal)),
          send: () => resolve(session, row.entry, sent, label),
        };
      }),
    }),
  });
}

export const resolveAsSent = resolveAction(true, 'a', t('核实为已发生', 'Resolve as sent'));
export const resolveAsNotSent = resolveAction(false, 'c', t('核实为未发生', 'Resolve as not sent'));
