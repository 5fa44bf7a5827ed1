import { EventEmitter, once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { journalOf, recordOf } from '../../src/engine/record/entries.ts';
import { Database } from '../../src/state/record/database.ts';

export const outcomes = ({ json }) => json.results.map(({ outcome }) => outcome);

export function payoutFile(desk, ...rows) {
  const path = join(desk.folder, `payouts-${readdirSync(desk.folder).length}.csv`);
  writeFileSync(path, ['userId,amount', ...rows].join('\n'));
  return path;
}

export const recordFolder = (desk) => recordOf(desk.session()).folder;

/** Every entry as it is stored, oldest first. */
export const journalled = (desk) => journalOf(desk.session()).where('true');

export const recordPath = (desk) => recordFolder(desk).at('record.db');

/** Goes round the record's own rules, as someone with sqlite3 could. */
export function tamper(path, script) {
  const db = new Database(path);
  const triggers = db.all("SELECT name FROM sqlite_schema WHERE type = 'trigger'");
  db.exec(`PRAGMA foreign_keys = OFF; ${triggers.map(({ name }) => `DROP TRIGGER ${name};`).join('')} ${script}`);
  db.close();
}

/** A request that the server has received and runs only when told to. */
export function stall(desk, match, times = 1) {
  const events = new EventEmitter();
  const [reached, opened, ran] = ['reached', 'opened', 'ran'].map((name) => once(events, name));
  desk.sandbox.faults.add(
    match,
    async (run) => {
      events.emit('reached');
      await opened;
      const reply = run();
      events.emit('ran');
      return reply;
    },
    times,
  );
  return { reached, commit: () => events.emit('opened') && ran };
}
