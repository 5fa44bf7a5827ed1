// Makes a record.db of the files that releases before it kept. Cut short at any step, it can simply be run again.
import { closeSync, renameSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { GuardError } from '../../../domain/errors.ts';
import { dayOf } from '../../../domain/time.ts';
import { alarmsIn, raiseAlarms } from '../../../engine/record/known.ts';
import { type Release, within } from '../../../state/lock.ts';
import { type Sql, withDatabase } from '../../../state/record/database.ts';
import {
  earlierFiles,
  hasEarlierFiles,
  isShutOut,
  movingAside,
  shutOutEarlierReleases,
} from '../../../state/record/earlier-files.ts';
import { entryOf } from '../../../state/record/entry.ts';
import { buildRecord, exclusively, RecordFile } from '../../../state/record/file.ts';
import { flush, type RecordFolder, recordName } from '../../../state/record/folder.ts';
import { batches, closedKeys, Journal } from '../../../state/record/journal.ts';
import { beginDraft } from '../../../state/record/schema.ts';
import { gaps, type Hold, holds } from '../../../state/record/tables.ts';
import { damageIn } from '../../../state/record/verify.ts';
import { labelled, type Phrase, t } from '../../../text/phrase.ts';
import { mergeRecord } from '../record/merge.ts';
import { namedDays, readDay } from './days.ts';
import { withUndo } from './edits.ts';
import { asTransferRequest, ExpectedItems, importLists, type OnDamage } from './lists.ts';

/** Enough for another process to import many years. */
const importWaitMs = 3_600_000;
const senderWaitMs = 30_000;
const progressEveryMs = 5000;

type Say = (message: Phrase) => void;

/** Gives the lock that it took. Keep it: an older process may have opened that file just before it was removed. */
async function shutOut(folder: RecordFolder, say: Say): Promise<Release> {
  const sending = t('旧版本的 lotdesk 还在发送', 'An older lotdesk is still sending');
  const release = await within(senderWaitMs, () => {
    if (isShutOut(folder)) return () => {};
    const held = folder.tryLock('journal');
    try {
      // A run needs the lock for its outcomes. One that begins from here on cannot record an intent, so sends nothing.
      if (held && !folder.hasLiveRun && shutOutEarlierReleases(folder)) return held;
    } catch (error) {
      held?.();
      throw error;
    }
    held?.();
    say(labelled(sending, t('等它结束', 'waiting for it to end')));
    return undefined;
  });
  if (release) return release;
  throw new GuardError(labelled(sending, t('等它结束后再来', 'try again when it has ended')));
}

/** `aside` is where the files will be by the time that anyone reads of their damage. */
async function fill(into: Sql, folder: RecordFolder, aside: string, say: Say): Promise<void> {
  const [journal, expected, days] = [new Journal(into), new ExpectedItems(), namedDays(folder)];
  const onDamage: OnDamage = (file, what) => gaps.add(into, { text: labelled(folder.at(`${aside}/${file}`), what) });
  for (const [at, named] of days.entries()) {
    const { day } = named;
    const found = readDay(folder, named);
    for (const intent of found.intents.values()) {
      const endings = found.endings.get(intent.id) ?? [];
      if (journal.byId(intent.id)?.run === intent.run) continue;
      journal.add(withUndo({ ...asTransferRequest(intent), id: journal.freeId(intent.id) }), ...endings);
      expected.note(entryOf(intent, endings));
    }
    for (const batch of found.batches) batches.add(into, batch);
    for (const digest of found.closed) closedKeys.add(into, { digest, day });
    if (found.damage) onDamage(`journal/${day}.ndjson`, found.damage);
    say(
      t(`正在导入旧记录：${at + 1}/${days.length} 天`, `Importing the older record: day ${at + 1} of ${days.length}`),
    );
    await setImmediate();
  }
  importLists(folder, into, expected, onDamage);
}

/** An old copy of a hold must not bring back what has been lifted, settled or held anew since. */
const isOutdated = (journal: Journal, { id, time }: Hold) =>
  journal
    .where("day >= ? AND body ->> 'target' = ?", dayOf(new Date(time)), id)
    .filter(
      ({ action, result }) => /^orders\.(hold|release|approve|cancel)$/.test(action) && result?.outcome === 'done',
    )
    .some((entry) => Date.parse(entry.time) - Date.parse(time) >= (entry.action === 'orders.hold' ? 1 : 0));

/** Old files beside a record are those of an import that was cut short, or were copied back. It gains what it lacks. */
async function addToRecord(folder: RecordFolder, fillDraft: (draft: Sql) => Promise<void>): Promise<void> {
  const [name, record] = [`${recordName}.draft-earlier`, new RecordFile(folder)];
  try {
    folder.remove(name);
    closeSync(folder.open(name));
    await withDatabase(folder.at(name), async (draft) => {
      beginDraft(draft);
      await fillDraft(draft);
      await record.transact(() => {
        for (const hold of holds.all(draft).filter((each) => isOutdated(new Journal(record), each)))
          holds.remove(draft, 'body = ?', JSON.stringify(hold));
        mergeRecord(draft, record, new Date(Date.now()));
      });
    });
  } finally {
    record.close();
    folder.remove(name);
  }
}

function freeName(folder: RecordFolder, nth = 1): string {
  const name = nth > 1 ? `earlier-files-${nth}` : 'earlier-files';
  return folder.has(name) ? freeName(folder, nth + 1) : name;
}

/** Half of the files would read as damage, so a move that was cut short is taken back, and all is done again. */
function takeMoveBack(folder: RecordFolder): void {
  for (const name of folder.list(movingAside))
    if (!folder.has(name)) renameSync(folder.at(`${movingAside}/${name}`), folder.at(name));
  if (folder.list(movingAside).length > 0) renameSync(folder.at(movingAside), folder.at(freeName(folder)));
}

function moveAside(folder: RecordFolder, aside: string): void {
  folder.makeFolder(folder.at(movingAside));
  for (const name of earlierFiles.flatMap((each) => [each, `${each}.next`]))
    if (folder.has(name)) renameSync(folder.at(name), folder.at(`${movingAside}/${name}`));
  flush(folder.at(movingAside));
  renameSync(folder.at(movingAside), folder.at(aside));
  flush(folder.path);
}

export async function importEarlier(folder: RecordFolder, onProgress: Say): Promise<void> {
  let saidAt = 0;
  const nowAndThen: Say = (message) => {
    if (performance.now() - saidAt < progressEveryMs) return;
    saidAt = performance.now();
    onProgress(message);
  };

  async function importAlone(): Promise<void> {
    if (!hasEarlierFiles(folder)) return;
    saidAt = performance.now();
    const damage = folder.has(recordName) && (await withDatabase(folder.at(recordName), damageIn));
    // The repair must come first, and nothing is written until it has.
    if (damage) return raiseAlarms(folder, alarmsIn(folder).length > 0 ? [] : [{ at: Date.now(), damage }]);
    const release = await shutOut(folder, nowAndThen);
    try {
      takeMoveBack(folder);
      const aside = freeName(folder);
      const build = folder.has(recordName) ? addToRecord : buildRecord;
      await build(folder, (into: Sql) => fill(into, folder, aside, nowAndThen));
      moveAside(folder, aside);
      const kept = folder.at(aside);
      onProgress(
        t(`旧记录已导入，原文件留存在 ${kept}`, `The older record is imported; its files are kept in ${kept}`),
      );
    } finally {
      release();
    }
  }
  await exclusively(folder, importAlone, importWaitMs);
}
