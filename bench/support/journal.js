// Journal entries in bulk, made from one that the program wrote.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { importSource } from './bench.js';

const { Database, Journal } = await importSource('record', [
  'src/state/record/database.ts',
  'src/state/record/journal.ts',
]);

export function recordPathOf({ env }) {
  const state = join(env.LOTDESK_CONFIG_DIR, 'state');
  return join(state, readdirSync(state)[0], 'record.db');
}

/** Adds `count` copies of the last entry, each changed by `vary`, with this outcome. */
export function repeatLastPayment(server, count, outcome, vary = () => ({}), prefix = 'B') {
  const db = new Database(recordPathOf(server));
  const journal = new Journal(db);
  const { result, day: _day, wasInDoubt: _wasInDoubt, ...intent } = journal.byId(journal.newest.id);
  db.exec('PRAGMA cache_size = -400000; BEGIN');
  db.commit(() => {
    for (let at = 0; at < count; at++) {
      const copy = { ...intent, id: `${prefix}${String(at).padStart(7, '0')}`, ...vary(at) };
      journal.add(copy, { ...result, time: copy.time, hostTime: copy.hostTime, outcome });
    }
  });
  db.close();
}
