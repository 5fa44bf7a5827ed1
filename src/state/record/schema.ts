// The format of record.db. docs/record.md says what each table holds.
import { GuardError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import { Corrupt, type Database } from './database.ts';

/** "LotD" in the file's header. */
const applicationId = 0x4c6f7444;

const table = (name: string, ...columns: string[]) =>
  `CREATE TABLE ${name} (${['seq INTEGER PRIMARY KEY', ...columns, 'body TEXT NOT NULL', 'crc INTEGER NOT NULL'].join(', ')}) STRICT;`;

const index = (name: string, columns: string, where?: string) =>
  `CREATE INDEX ${name}_by_${columns.replace(/\W+/g, '_')} ON ${name} (${columns})${where ? ` WHERE ${where}` : ''};`;

/** Their rows are only ever added. */
export const addOnlyTables = ['entries', 'outcomes', 'batches', 'exclusions', 'top_up_limits', 'findings', 'repairs'];

const refusing = (name: string, change: string) =>
  `CREATE TRIGGER ${name}_no_${change} BEFORE ${change} ON ${name} BEGIN SELECT RAISE(ABORT, 'rows are only added'); END;`;

/** Each takes the record one version on. One that has been released is never edited. */
const migrations = [
  [
    table('about'),

    table(
      'entries',
      'id TEXT NOT NULL UNIQUE',
      'day TEXT NOT NULL',
      'latest INTEGER NOT NULL',
      'player TEXT',
      'subject TEXT',
      'key TEXT',
      'reference TEXT',
      'receipt TEXT',
      'asks TEXT',
      'answers TEXT',
    ),
    index('entries', 'day'),
    index('entries', 'player, latest'),
    index('entries', 'subject, latest', 'subject IS NOT NULL'),
    index('entries', 'key, player', 'key IS NOT NULL'),
    index('entries', 'reference', 'reference IS NOT NULL'),
    index('entries', 'receipt, latest', 'receipt IS NOT NULL'),
    index('entries', 'latest, receipt', 'receipt IS NOT NULL'),
    index('entries', 'asks, latest', 'asks IS NOT NULL'),
    index('entries', 'latest, asks', 'asks IS NOT NULL'),
    index('entries', 'answers', 'answers IS NOT NULL'),
    table('outcomes', 'entry TEXT NOT NULL REFERENCES entries (id)'),
    index('outcomes', 'entry'),
    table('batches', 'digest TEXT NOT NULL', 'latest INTEGER NOT NULL'),
    index('batches', 'digest, latest'),
    table('closed_keys', 'digest TEXT NOT NULL'),
    index('closed_keys', 'digest'),

    // These three follow from the entries and their outcomes, and change with them.
    'CREATE TABLE doubts (entry TEXT PRIMARY KEY REFERENCES entries (id)) STRICT, WITHOUT ROWID;',
    'CREATE TABLE spent (what TEXT PRIMARY KEY, entry TEXT NOT NULL REFERENCES entries (id)) STRICT, WITHOUT ROWID;',
    table('days', 'day TEXT NOT NULL UNIQUE', 'hostUntil INTEGER'),
    index('days', 'hostUntil'),

    table('holds', 'kind TEXT NOT NULL', 'id TEXT NOT NULL'),
    index('holds', 'kind, id'),
    table(
      'transfers',
      'id TEXT NOT NULL UNIQUE',
      'list TEXT NOT NULL',
      'isOpen INTEGER NOT NULL',
      'approvedAt INTEGER NOT NULL',
    ),
    index('transfers', 'list'),
    index('transfers', 'isOpen'),
    index('transfers', 'approvedAt'),
    table('lists', 'name TEXT NOT NULL UNIQUE'),
    table('list_files', 'list TEXT NOT NULL', 'path TEXT NOT NULL'),
    index('list_files', 'list'),
    index('list_files', 'path'),

    table('exclusions', 'player TEXT NOT NULL'),
    index('exclusions', 'player'),
    table('top_up_limits', 'player TEXT NOT NULL'),
    index('top_up_limits', 'player'),
    table('notes', 'player TEXT NOT NULL'),
    index('notes', 'player'),
    table('shift_notes', 'at INTEGER NOT NULL'),
    index('shift_notes', 'at'),
    table('chats', 'chat TEXT NOT NULL UNIQUE'),

    table('dialect', 'key TEXT NOT NULL UNIQUE'),
    table('kinds', 'kind TEXT NOT NULL'),
    index('kinds', 'kind'),
    table('told', 'about TEXT NOT NULL UNIQUE', 'job TEXT NOT NULL', 'at INTEGER NOT NULL'),
    table('job_times', 'job TEXT NOT NULL UNIQUE'),

    table('pictures', 'area TEXT NOT NULL'),
    table('findings', 'day TEXT NOT NULL'),
    index('findings', 'day'),

    table('gaps'),
    table('repairs'),
    ...addOnlyTables.flatMap((name) => ['update', 'delete'].map((change) => refusing(name, change))),
  ].join('\n'),
];

/** Call it inside a transaction. */
export function migrateSchema(db: Database): void {
  for (const script of migrations.slice(db.pragma('user_version'))) db.exec(script);
  db.exec(`PRAGMA application_id = ${applicationId}; PRAGMA user_version = ${migrations.length}`);
}

/** For a file that nobody else knows of yet, and that is flushed or thrown away afterwards. */
export function beginDraft(db: Database): void {
  db.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN');
  migrateSchema(db);
}

export const fromNewerRelease = (path: string): GuardError =>
  new GuardError(t(`${path} 来自更新的版本，请升级 lotdesk`, `${path} is from a newer lotdesk; upgrade`));

/** Throws unless it is a record that this release can read. Tells whether it needs `migrate` first. */
export function isOutOfDate(db: Database): boolean {
  if (db.pragma('application_id') !== applicationId) throw new Corrupt('it is empty, or is not a lotdesk record');
  const version = db.pragma('user_version');
  if (version <= migrations.length) return version < migrations.length;
  throw fromNewerRelease(db.path);
}
