// Copies of the record: taking one, and checking one.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { explainFileError, GuardError, InputError } from '../../../domain/errors.ts';
import { displayTime } from '../../../domain/time.ts';
import { writeWholeFile } from '../../../engine/export/file.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import { raiseAlarms } from '../../../engine/record/known.ts';
import { addressesOf, importIfEarlier } from '../../../engine/record/place.ts';
import type { Session } from '../../../engine/session.ts';
import { type Database, type Sql, sqliteCodeOf, withDatabase } from '../../../state/record/database.ts';
import { asFailure, identity } from '../../../state/record/file.ts';
import { folderNameOf } from '../../../state/record/folder.ts';
import { Journal } from '../../../state/record/journal.ts';
import { damageIn } from '../../../state/record/verify.ts';
import { labelled, type Phrase, t } from '../../../text/phrase.ts';
import { noteJobDone } from './job-times.ts';

/** What a check found. */
export interface RecordCheck {
  path: string;
  entries: number | null;
  /** The time of its last entry. */
  lastEntry: Date | null;
  damage?: Phrase | undefined;
}

/** A damaged record is not counted. */
export function checkOf(record: Sql & { path: string }, damage: Phrase | undefined): RecordCheck {
  const { path } = record;
  if (damage) return { path, entries: null, lastEntry: null, damage };
  const [{ entries = 0 } = {}] = record.all<{ entries: number }>('SELECT count(*) AS entries FROM entries');
  const { newest } = new Journal(record);
  return { path, entries, lastEntry: newest ? new Date(newest.time) : null };
}

export function describeContents({ entries, lastEntry }: Pick<RecordCheck, 'entries' | 'lastEntry'>): Phrase {
  const last = lastEntry ? displayTime(lastEntry) : '—';
  return t(`${entries} 条记录，最后一条在 ${last}`, `${entries} entries, the last at ${last}`);
}

const check = (db: Database) => checkOf(db, damageIn(db));

async function reading<T>(path: string, read: (db: Database) => T): Promise<T> {
  try {
    if (!statSync(path).isFile()) throw new InputError(t(`${path} 不是文件`, `${path} is not a file`));
    return await withDatabase(path, read, 'ro');
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(explainFileError(path, error));
  }
}

export async function verifyFile(path: string): Promise<RecordCheck> {
  const { damage, ...checked } = await reading(path, check);
  return { ...checked, damage: damage && labelled(t(`${path} 已损坏`, `${path} is damaged`), damage) };
}

function refuseOwnFile(session: Session, path: string): void {
  const { exists, path: own } = recordOf(session);
  if (exists && existsSync(path) && realpathSync(path) === realpathSync(own))
    throw new InputError(t(`${path} 就是正在使用的记录`, `${path} is the record that is in use`));
}

/** Says what it holds. It throws unless it is a sound record of this server. */
export function openBackup(session: Session, path: string): Promise<Phrase> {
  const { options, profile, name } = session;
  refuseOwnFile(session, path);
  return reading(path, (db) => {
    const { damage, ...contents } = check(db);
    if (damage)
      throw new InputError(
        labelled(t(`${path} 已损坏，未做任何改动`, `${path} is damaged, so nothing was changed`), damage),
      );
    const [{ id, server } = { id: '', server: '' }] = identity.all(db);
    const isOurs = addressesOf(options.policy, profile.url).map(folderNameOf).includes(server);
    if (isOurs || [recordOf(session).id, options.profiles.find(name)?.seen?.record].includes(id))
      return describeContents(contents);
    throw new InputError(
      t(`${path} 是另一个服务器（${server}）的记录`, `${path} is the record of another server (${server})`),
    );
  });
}

class CopyIsDamaged extends GuardError {}

/** The copy is checked before it takes the name, so a good backup is never replaced by a bad one. */
export async function backUp(session: Session, path: string): Promise<RecordCheck> {
  const record = recordOf(session);
  refuseOwnFile(session, path);
  await importIfEarlier(session.options, record.folder);
  const warning = record.toldWarning(true);
  if (warning) throw new GuardError(warning);
  if (!record.exists) await record.transact(() => {});
  let checked: RecordCheck = { path, entries: null, lastEntry: null };
  await writeWholeFile(path, async (draft) => {
    await withDatabase(record.path, (db) => db.copyTo(draft));
    checked = await withDatabase(draft, check);
    if (checked.damage) throw new CopyIsDamaged(checked.damage);
  }).catch((error) => {
    if (!(error instanceof CopyIsDamaged)) throw sqliteCodeOf(error) ? asFailure(path, error) : error;
    raiseAlarms(record.folder, [{ at: record.momentOfRepair(), damage: error.text }]);
    throw new GuardError(record.toldWarning() ?? error.text);
  });
  await noteJobDone(session, 'backup');
  return { ...checked, path };
}
