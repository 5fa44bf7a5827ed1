// Moving an account's old record into the team's folder.
import { renameSync } from 'node:fs';
import { GuardError } from '../../../domain/errors.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { refuseIfDamaged } from '../../../engine/journal/damage.ts';
import { journalOf } from '../../../engine/journal/entries.ts';
import { oldRecords } from '../../../engine/policy/record.ts';
import type { Session } from '../../../engine/session.ts';
import { type Change, decidedChange, skipped } from '../../../engine/write/plan.ts';
import { Journal } from '../../../state/journal/journal.ts';
import { mergeRecord } from '../../../state/journal/merge.ts';
import { claimedMembers } from '../../../state/journal/runs.ts';
import { t } from '../../../text/phrase.ts';

const inUse = t(
  '还有进程在往旧记录里写；等它结束后再来',
  'A process is still writing to the old record; try again when it has ended',
);

async function move(from: Journal, into: Journal, reference: string): Promise<boolean> {
  const { folder } = from;
  await into.transact(() => {
    const release = folder.tryLock('journal');
    try {
      const runs = folder.list('locks').flatMap((name) => /^run-.*(?=\.lock$)/.exec(name) ?? []);
      if (!release || runs.some((run) => folder.isLocked(run))) throw new GuardError(inUse);
      // A repair among the old lines would pass for one of ours.
      const shared = new Set(from.namedDays());
      refuseIfDamaged(into.namedDays().flatMap((day) => (shared.has(day) ? [into.day(day)] : [])));
      mergeRecord(from, into);
      renameSync(folder.path, `${folder.path}.moved-${reference}`);
    } finally {
      release?.();
    }
  });
  return true;
}

function changeFor(session: Session, from: Journal): Change {
  const into = journalOf(session);
  const there = claimedMembers(into);
  const twice = [...claimedMembers(from)].flatMap(([id, { member }]) =>
    there.has(id) && there.get(id)?.member.entry !== member.entry ? [id] : [],
  );
  const [days, doubts, ids] = [from.days().length, from.openEntries().length, twice.join(', ')];
  return {
    label: t(
      `${from.folder.path}（${days} 天，${doubts} 条结果不明）→ ${into.folder.path}`,
      `${from.folder.path} (${days} days, ${doubts} unknown outcomes) → ${into.folder.path}`,
    ),
    flags: ids
      ? [
          t(
            `下分 ${ids} 在两份转账名单上，请核实是否付了两次`,
            `Withdrawal ${ids} is on two transfer lists; check whether it was paid twice`,
          ),
        ]
      : [],
    send: (reference) => move(from, into, reference),
  };
}

const title = t('并入团队目录', "Move into the team's folder");

export const migrateRecord = defineAction<unknown>({
  label: title,
  key: 'm',
  verb: verb(
    'migrate',
    t(
      '把本账户的旧记录整个并入管理规则指定的团队目录',
      "Move this account's old record, whole, into the folder that the policy names",
    ),
    '--dry-run',
  ),
  on: 'nothing',
  plan(session) {
    const changes = oldRecords(session.options, session.profile).map((old) => changeFor(session, new Journal(old)));
    const nothing = decidedChange({ label: title }, skipped(t('没有旧记录', 'There is no old record')));
    return {
      action: 'policy.migrate',
      title,
      local: true,
      messages: { done: t('已并入；旧目录改名留存', 'Moved; the old folder is kept under another name') },
      changes: changes.length > 0 ? changes : [nothing],
    };
  },
});
