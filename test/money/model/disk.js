// The record's disk: what each commit adds and whether a power cut would spare it. Nothing waits for the real one.
import fs from 'node:fs';
import { Profiles } from '../../../src/state/profiles.ts';
import { Database, sqliteCodes } from '../../../src/state/record/database.ts';
import { RecordFile } from '../../../src/state/record/file.ts';
import { RecordFolder } from '../../../src/state/record/folder.ts';
import { intents } from '../../../src/state/record/journal.ts';

/** `entries`: all that were ever committed, on any host, as `{ line, isOnDisk }`. */
export const disk = { isFull: false, entries: [] };

/** SQLite's number for `synchronous = FULL`, below which a power cut may undo a commit. */
const flushesEachCommit = 2;

/** Has `wrapper` called in place of a method, with the real call and its arguments. */
export function around(owner, name, wrapper) {
  const real = owner[name];
  owner[name] = function (...given) {
    return wrapper.call(this, () => real.apply(this, given), ...given);
  };
}

function notingCommits() {
  let added = [];
  around(intents, 'add', (add, record, line) => {
    add();
    if (record instanceof RecordFile && line.front !== 'server') added.push(line);
  });
  around(Database.prototype, 'exec', function (exec, script) {
    exec();
    if (script.includes('synchronous') && !this.isInTransaction) {
      this.flushes = this.pragma('synchronous') >= flushesEachCommit;
      this.connection.exec('PRAGMA synchronous = OFF');
    }
    if (script === 'COMMIT') disk.entries.push(...added.map((line) => ({ line, isOnDisk: this.flushes })));
    if (['COMMIT', 'ROLLBACK'].includes(script)) added = [];
  });
}

function failingWhenFull(owner, name, fields) {
  around(owner, name, (write) => {
    if (disk.isFull) throw Object.assign(new Error('the disk is full'), fields);
    return write();
  });
}

/** The profiles are read and written at every claim, and their file is not what is being tried. */
function profilesInMemory() {
  const texts = new Map();
  Profiles.prototype.open = function () {
    const { path } = this;
    return {
      get store() {
        return JSON.parse(texts.get(path) ?? '{}');
      },
      set store(config) {
        texts.set(path, JSON.stringify(config));
      },
    };
  };
}

export function takeDisk() {
  profilesInMemory();
  fs.fsyncSync = () => {};
  notingCommits();
  failingWhenFull(RecordFolder.prototype, 'open', { code: 'ENOSPC' });
  failingWhenFull(Database.prototype, 'execute', { code: 'ERR_SQLITE_ERROR', errcode: sqliteCodes.full });
}
