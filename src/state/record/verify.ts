import { explain } from '../../domain/errors.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { Corrupt, type Database, isCorruption, isSound, type Stored } from './database.ts';
import { addOnlyTables, isOutOfDate } from './schema.ts';

export type StoredRow = Stored & { seq: number };

export const tablesOf = (db: Database): string[] =>
  db
    .all<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%crc INTEGER%'")
    .map(({ name }) => name);

const rowsAtOnce = 500;
/** After so many unreadable rows in a row, the rest of the table is taken for lost. */
const longestGap = 2000;

/** Every row that can be read and is as it was written, oldest first. It tells `onLoss` of the others. */
export function* soundRows(db: Database, table: string, onLoss = () => {}): Generator<StoredRow> {
  for (let [after, size, missed] = [0, rowsAtOnce, 0]; missed < longestGap; ) {
    let rows: StoredRow[];
    let isTableThere = false;
    try {
      db.all(`SELECT * FROM ${table} LIMIT 0`);
      isTableThere = true;
      rows = db.all(`SELECT * FROM ${table} WHERE seq > ? ORDER BY seq LIMIT ?`, after, size);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      onLoss();
      if (!isTableThere) return;
      [after, size, missed] = size > 1 ? [after, 1, missed] : [after + 1, 1, missed + 1];
      continue;
    }
    if (rows.length === 0) return;
    for (const row of rows) isSound(row) ? yield row : onLoss();
    [after, size, missed] = [(rows.at(-1) as StoredRow).seq, Math.min(rowsAtOnce, size * 2), 0];
  }
}

function checkPages(db: Database, pragma: 'quick_check' | 'integrity_check'): void {
  const [answer] = Object.values(db.all<object>(`PRAGMA ${pragma}(1)`)[0] ?? {});
  if (answer !== 'ok') throw new Corrupt(String(answer).replace(/^\*.*\n/, ''));
}

/** A few milliseconds' worth. */
const smallPages = 256;

/** For before a write. A large record's pages are checked as they are read, and all of them by a backup. */
export function checkIfSmall(db: Database): void {
  if (db.pragma('page_count') <= smallPages) checkPages(db, 'quick_check');
}

function damageToRows(db: Database): Phrase | undefined {
  for (const table of new Set([...addOnlyTables, ...tablesOf(db)])) {
    let [count, last, altered] = [0, 0, 0];
    for (const { seq } of soundRows(db, table, () => altered++)) [count, last] = [count + 1, seq];
    if (altered > 0) return t(`${table} 表有 ${altered} 行被改动过`, `${altered} rows of ${table} have been altered`);
    if (addOnlyTables.includes(table) && count < last)
      return t(`${table} 表少了 ${last - count} 行`, `${last - count} rows of ${table} are gone`);
  }
  const hasOrphans = db.all('SELECT 1 FROM pragma_foreign_key_check LIMIT 1').length > 0;
  return hasOrphans ? t('有的行指向不存在的记录', 'some rows belong to entries that are gone') : undefined;
}

/** Reads all of it, as it is at one moment. */
export function damageIn(db: Database): Phrase | undefined {
  try {
    db.exec('BEGIN');
    return db.commit(() => {
      isOutOfDate(db);
      checkPages(db, 'integrity_check');
      return damageToRows(db);
    });
  } catch (error) {
    if (isCorruption(error)) return explain(error);
    throw error;
  }
}
