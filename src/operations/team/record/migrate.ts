// Bringing a record along when its folder has changed.
import { renameSync } from 'node:fs';
import { GuardError } from '../../../domain/errors.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { verb } from '../../../engine/declare/verb.ts';
import { journalAsDone, recordOf } from '../../../engine/record/entries.ts';
import { alarmsIn, raiseAlarms } from '../../../engine/record/known.ts';
import { importIfEarlier, oldRecords } from '../../../engine/record/place.ts';
import type { Session } from '../../../engine/session.ts';
import { type Change, decidedChange, type Plan, skipped } from '../../../engine/write/plan.ts';
import { withDatabase } from '../../../state/record/database.ts';
import { buildRecord, exclusively } from '../../../state/record/file.ts';
import { type RecordFolder, recordName } from '../../../state/record/folder.ts';
import { gaps } from '../../../state/record/tables.ts';
import { damageIn } from '../../../state/record/verify.ts';
import { labelled, type Phrase, t } from '../../../text/phrase.ts';
import { clashesBetween, mergeRecord } from './merge.ts';

const inUse = t(
  '还有进程在往旧记录里写；等它结束后再来',
  'A process is still writing to the old record; try again when it has ended',
);

const moved = t('已并入；旧目录改名留存', 'Moved; the old folder is kept under another name');

type Shown = Pick<Change, 'label'> & { flags: Phrase[] };

async function move(session: Session, from: RecordFolder, shown: Shown, reference: string): Promise<void> {
  const into = recordOf(session);
  await withDatabase(from.at(recordName), async (old) => {
    const damage = damageIn(old);
    // Its write lock is held to the end, so that nothing is added behind the merge.
    if ((!damage && !old.tryToBegin()) || from.hasLiveRun) throw new GuardError(inUse);
    raiseAlarms(into.folder, alarmsIn(from));
    // Into an empty folder it goes page for page, which is far quicker.
    const isCopied = await exclusively(into.folder, async () => {
      if (into.exists) return false;
      await (damage
        ? buildRecord(into.folder)
        : withDatabase(old.path, (db) => buildRecord(into.folder, undefined, db)));
      return !damage;
    });
    await into.transact(() => {
      const now = session.now();
      if (!isCopied) mergeRecord(old, into, now);
      if (damage) gaps.add(into, { text: labelled(old.path, damage) });
      journalAsDone(into.journal, { ...session, now }, { action: 'policy.migrate', ...shown }, moved);
    });
  });
  renameSync(from.path, `${from.path}.moved-${reference}`);
}

async function changeFor(session: Session, from: RecordFolder): Promise<Change> {
  const into = recordOf(session);
  await importIfEarlier(session.options, from);
  const label = `${from.path} → ${into.folder.path}`;
  const flags = await withDatabase(from.at(recordName), (old) => clashesBetween(old, into, session.now()));
  const send = (reference: string) =>
    exclusively(from, () => move(session, from, { label, flags }, reference)).then(() => true);
  return { label, flags, send };
}

const title = t('并入现在的目录', 'Move the record to its new folder');

async function planMigration(session: Session): Promise<Plan> {
  const record = recordOf(session);
  if (record.trouble()?.kind === 'noFolder') throw new GuardError(record.toldWarning() ?? '');
  const folders = [record.leftBehind() ?? [], oldRecords(session.options, session.profile)].flat();
  const changes: Change[] = [];
  for (const folder of new Map(folders.map((each) => [each.realPath, each])).values())
    changes.push(await changeFor(session, folder));
  const nothing = decidedChange({ label: title }, skipped(t('没有旧记录', 'There is no old record')));
  return {
    action: 'policy.migrate',
    title,
    local: true,
    mendsRecord: true,
    messages: { done: moved },
    changes: changes.length > 0 ? changes : [nothing],
  };
}

export const migrateRecord = defineAction<unknown>({
  label: title,
  key: 'f',
  verb: verb(
    'migrate',
    t(
      '目录改了之后，把旧目录里的记录整个并入现在的目录',
      'After the folder has changed, move the old record, whole, into the one that is now in use',
    ),
    '--dry-run',
  ),
  on: 'nothing',
  plan: planMigration,
});
