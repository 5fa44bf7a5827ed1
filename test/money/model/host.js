// One machine: its profiles, its record, and what can befall their files.
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { foldersFor } from '../../../src/state/folders.ts';
import { Profiles } from '../../../src/state/profiles.ts';
import { folderNameOf, RecordFolder, recordName } from '../../../src/state/record/folder.ts';

const pageSize = 4096;

const editing = (edit) => (path, which) => {
  const bytes = readFileSync(path);
  const page = Math.floor(((which + 1) / 9) * (bytes.length / pageSize));
  writeFileSync(path, edit(bytes, page * pageSize));
};

/** The same number of bytes, so that only the row's checksum shows it. */
function alterRow(path, which) {
  const bytes = readFileSync(path);
  const field = which % 2 ? '"outcome":"' : '"amount":"';
  const at = which % 4 < 2 ? bytes.lastIndexOf(field) : bytes.indexOf(field);
  if (at >= 0) writeFileSync(path, bytes.fill('9', at + field.length, at + field.length + 1));
}

const damages = {
  scribbled: editing((bytes) => bytes.fill('a note', 0, Math.min(100, bytes.length))),
  emptied: editing(() => ''),
  cutShort: editing((bytes, at) => bytes.subarray(0, at)),
  pageLost: editing((bytes, at) => bytes.fill(0, at, Math.min(at + pageSize, bytes.length))),
  rowAltered: alterRow,
};

export class Host {
  constructor(folder, url) {
    this.env = { LOTDESK_CONFIG_DIR: folder };
    this.folders = foldersFor(this.env);
    this.profiles = new Profiles(folder, () => {});
    this.record = new RecordFolder(`${this.folders.state}/${folderNameOf(url)}`);
    this.path = this.record.at(recordName);
  }

  /** A profile can see that the record is not the one that it left. */
  get isLost() {
    return this.missing.length > 0 || this.isUnreadable;
  }

  /** As new, with these profiles. `entries` are those in its record, and `missing` those that were seen and are gone. */
  install(config) {
    rmSync(this.folders.state, { recursive: true, force: true });
    this.profiles.update((stored) => Object.assign(stored, config));
    Object.assign(this, { config, entries: [], missing: [], isUnreadable: false, copies: [] });
  }

  noteCopy(path) {
    this.copies.push({ path, entries: [...this.entries], config: this.profiles.read() });
  }

  noteRepair() {
    Object.assign(this, { entries: [], missing: [], isUnreadable: false });
  }

  /** Without a copy, to before their first write. */
  rollBackProfiles({ config } = this) {
    this.profiles.update((stored) => Object.assign(stored, config));
    this.missing = [];
  }

  /** `what` is the `file` alone, or the whole state `folder`. */
  remove(what) {
    rmSync(what === 'file' ? this.path : this.folders.state, { recursive: true, force: true });
    this.keepOnly([]);
  }

  putBack(what, copy) {
    if (what === 'folder') rmSync(this.folders.state, { recursive: true, force: true });
    this.record.makeFolder(this.record.path);
    copyFileSync(copy.path, this.path);
    this.keepOnly(copy.entries);
  }

  damage(how, which) {
    if (!existsSync(this.path)) return;
    damages[how](this.path, which);
    // Any other kind may lie unseen until its page or row is read.
    this.isUnreadable ||= ['scribbled', 'emptied'].includes(how);
  }

  keepOnly(kept) {
    this.missing = [...this.missing, ...this.entries].filter((entry) => entry.isSeen && !kept.includes(entry));
    Object.assign(this, { entries: [...kept], isUnreadable: false });
  }
}
