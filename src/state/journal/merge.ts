// Adds one record to another. Nothing is added twice, so a merge that was cut short can simply be made again.
import { existsSync } from 'node:fs';
import { copiesIncomplete } from './day-log.ts';
import { holdList } from './holds.ts';
import { dayWasMissing, type Journal } from './journal.ts';
import { allRuns, findRun, type Run, saveRun } from './runs.ts';
import { SharedList, type Signed } from './shared-list.ts';

function addLines({ folder }: Journal, name: string, text: string): void {
  const there = folder.read(name) ?? '';
  const known = new Set(there.split('\n'));
  const fresh = text.split('\n').filter((line) => line && !known.has(line));
  // After a torn line, the next begins on a line of its own.
  const start = there && !there.endsWith('\n') ? '\n' : '';
  folder.append(name, fresh.length > 0 ? `${start}${fresh.join('\n')}\n` : '');
}

/** Lines go as they are, so that damage is still damage, and can be repaired, in its new place. */
function addDay(from: Journal, into: Journal, day: string): void {
  const [own, copied] = [`journal/${day}.ndjson`, `copies/${day}.ndjson`];
  const has = (name: string) => existsSync(into.folder.at(name));
  const lacksCopies = has(own) && !has(copied);
  addLines(into, own, from.folder.read(own) ?? dayWasMissing);
  addLines(into, copied, `${lacksCopies ? copiesIncomplete : ''}\n${from.folder.read(copied) ?? copiesIncomplete}`);
  // The next write takes the mark off a day that no longer bears on one.
  into.folder.append(`open/${day}`, '');
}

function addList(from: Journal, into: Journal, name: string): void {
  const list = new SharedList<Signed & { run?: string }>(name);
  const there = list.read(into);
  const known = new Set(there.map((item) => JSON.stringify(item)));
  const runs = new Set(name === holdList.name ? allRuns(from).map((run) => run.name) : []);
  const fresh = list.read(from).filter((item) => !known.has(JSON.stringify(item)) && !runs.has(item.run ?? ''));
  list.write(
    into,
    [...there, ...fresh].sort((a, b) => a.time.localeCompare(b.time)),
  );
}

const isSameRun = (a: Run, b: Run) => a.members[0]?.entry === b.members[0]?.entry;

/** Two accounts may have chosen one name. */
function addRun(into: Journal, run: Run, name = run.name): void {
  const there = findRun(into, name);
  if (!there) saveRun(into, { ...run, name });
  else if (!isSameRun(there, run)) addRun(into, run, `${name}-${run.osUser}`);
}

const listsIn = ({ folder }: Journal) =>
  folder.list('').flatMap((name) => (name.endsWith('.json') && name !== 'runs.json' ? [name.slice(0, -5)] : []));

/** Call it inside both journals' `transact`. */
export function mergeRecord(from: Journal, into: Journal): void {
  for (const day of from.namedDays()) addDay(from, into, day);
  for (const key of from.folder.list('keys')) addLines(into, `keys/${key}`, from.folder.read(`keys/${key}`) || '?');
  for (const name of listsIn(from)) addList(from, into, name);
  for (const run of allRuns(from)) addRun(into, run);
}
