// The old lists, held against what the journal shows to have been put on them.
import * as v from 'valibot';
import type { Sql } from '../../../state/record/database.ts';
import { type Entry, type Intent, mayCount } from '../../../state/record/entry.ts';
import type { RecordFolder } from '../../../state/record/folder.ts';
import { byStoredTime } from '../../../state/record/table.ts';
import {
  capLines,
  exclusionLines,
  type Hold,
  handoverNotes,
  holds,
  playerNotes,
} from '../../../state/record/tables.ts';
import { lists, saveTransfer } from '../../../state/record/transfers.ts';
import { type Phrase, t, zh } from '../../../text/phrase.ts';
import { approvalAction } from '../../money/transfers/approval.ts';
import { firstFew, listItems, refuseIfNewer, textIn } from './formats.ts';

type ListName = keyof typeof listItems;

export type OnDamage = (file: string, what: Phrase) => void;

/** These actions each added to a list that was never taken from. */
const addingTo: Record<string, ListName> = {
  'users.exclude': 'exclusions',
  'users.limit': 'top-up-limits',
  'users.note': 'notes',
  'report.shift-note': 'shift-notes',
};

/** What the lists must have, by the journal's entries. Give it them oldest first. */
export class ExpectedItems {
  readonly added = new Map<string, Entry>();
  /** By order. */
  readonly held = new Map<string, Entry>();
  readonly listed = new Map<string, Entry>();

  note(entry: Entry): void {
    const { id, action, target = '', userId, edits, probe } = entry;
    const isDone = entry.result?.outcome === 'done';
    if (mayCount(entry) && (probe?.kind === 'order' || action.startsWith('orders.'))) this.held.delete(target);
    if (!isDone) return;
    if (action === 'orders.hold') this.held.set(target, entry);
    else if (action === 'orders.run') this.listed.set(target, entry);
    else if (probe?.kind === 'order' || action === 'orders.run-release') this.listed.delete(target);
    // An exclusion that was given again, to the same last day, added no line. Nor did its Telegram part always.
    else if (action === 'users.exclude') edits?.[0] && this.added.set(`${userId} ${zh(edits[0]).slice(-10)}`, entry);
    else if (addingTo[action]) this.added.set(id, entry);
  }
}

function parsed(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The lists were written with an indent of two, so an item can be found in a file that is no longer JSON. */
const itemPattern = /^ {4}\{\r?\n(?:(?! {4}[{}]).*\r?\n)* {4}\}/gm;

function readList<Name extends ListName>(folder: RecordFolder, onDamage: OnDamage, name: Name, file = `${name}.json`) {
  const text = textIn(folder.at(file));
  if (text === undefined) return [];
  const whole = parsed(text);
  refuseIfNewer(whole?.version, folder.at(file));
  const isList = Array.isArray(whole?.[name]);
  const items: unknown[] = isList ? whole[name] : (text.match(itemPattern) ?? []).map(parsed);
  const results = items.map((item) => v.safeParse(listItems[name], item));
  const sound = results.flatMap(({ success, output }) => (success ? [output] : []));
  const bad = firstFew(results.flatMap(({ success }, at) => (success ? [] : [at + 1])));
  if (!isList)
    onDamage(file, t(`文件已损坏，读出 ${sound.length} 项`, `the file is damaged; ${sound.length} items were read`));
  else if (bad) onDamage(file, t(`第 ${bad} 项有误`, `item ${bad} is bad`));
  return sound as v.InferOutput<(typeof listItems)[Name]>[];
}

function describeLost(entries: readonly Entry[]): Phrase {
  const about = ({ id, target, userId, transferList }: Entry) =>
    [id, ...new Set([target ?? userId, transferList].filter(Boolean))].join(' ');
  const lost = firstFew(entries.map(about), 20);
  return t(
    `缺少这些操作记下的内容（编号、玩家或订单）：${lost}`,
    `it lacks what these entries added (entry, and player or order): ${lost}`,
  );
}

/** A withdrawal that was asked for a run is, once approved, owed to the next list. */
export const asTransferRequest = (intent: Intent): Intent =>
  intent.asks?.action === 'orders.run' ? { ...intent, asks: { ...intent.asks, action: approvalAction } } : intent;

type ReleasedList = v.InferOutput<typeof listItems.runs>;

/** A run paid before it approved. What it settled is a transfer that was paid, and what is open may have been paid. */
function saveRuns(into: Sql, runs: readonly ReleasedList[]): void {
  for (const { name, operator, osUser, time, members } of runs.toSorted(byStoredTime)) {
    lists.add(into, { name, operator, osUser, time });
    for (const { id, userId, amount, payee, near: placedAt, settled } of members.filter(({ released }) => !released)) {
      const terms = { id, userId, amount, payee, placedAt, approvedAt: time, list: name };
      if (settled) saveTransfer(into, { ...terms, operator, osUser, time, state: 'paid' });
      else holds.add(into, holdFor(name, id, { osUser, time }));
    }
  }
}

/** For a withdrawal that is pending and on a list. No operator has its name, so nobody passes it as their own. */
const holdFor = (run: string, id: string, { osUser, time }: Pick<Hold, 'osUser' | 'time'>): Hold => ({
  kind: 'down',
  id,
  note: `在转账名单 ${run} 上，可能已付 / on the transfer list ${run}, and may have been paid`,
  operator: `run:${run}`,
  osUser,
  time,
});

export function importLists(folder: RecordFolder, into: Sql, expected: ExpectedItems, onDamage: OnDamage): void {
  const read = <Name extends ListName>(name: Name, file?: string) => readList(folder, onDamage, name, file);
  const missing = (name: ListName, lost: Entry[]) => lost.length > 0 && onDamage(`${name}.json`, describeLost(lost));

  const addOnly = <Name extends ListName>(
    name: Name,
    table: { add(record: Sql, row: v.InferOutput<(typeof listItems)[Name]>): void },
  ) => {
    const left = new Map<unknown, number>();
    const count = (userId: unknown, by: number) => left.set(userId, (left.get(userId) ?? 0) + by).get(userId) ?? 0;
    for (const item of read(name)) {
      table.add(into, item);
      count((item as { userId?: string }).userId, 1);
    }
    const own = [...expected.added.values()].filter(({ action }) => addingTo[action] === name);
    missing(
      name,
      own.filter(({ userId }) => count(userId, -1) < 0),
    );
  };
  addOnly('exclusions', exclusionLines);
  addOnly('top-up-limits', capLines);
  addOnly('notes', playerNotes);
  addOnly('shift-notes', handoverNotes);

  const archives = folder.list('runs').filter((file) => file.endsWith('.json'));
  // A run that a crash left in both places counts as open.
  const found = [...archives.flatMap((file) => read('runs', `runs/${file}`)), ...read('runs')];
  const runs = new Map(found.map((run) => [run.name, run]));
  saveRuns(into, [...runs.values()]);
  const onRuns = new Set(found.flatMap(({ members }) => members.map(({ entry }) => entry)));
  const unlisted = [...expected.listed.values()].filter(({ id }) => !onRuns.has(id));
  missing('runs', unlisted);

  const stored = read('holds');
  const kept = stored.flatMap(({ run, ...hold }) =>
    run === undefined ? hold : runs.has(run) ? [] : holdFor(run, hold.id, hold),
  );
  const isHeld = (among: readonly { id: string }[], { target }: Entry) => among.some(({ id }) => id === target);
  const unheld = unlisted.filter((entry) => !isHeld(kept, entry));
  for (const hold of [...kept, ...unheld.map((entry) => holdFor(entry.transferList ?? '', entry.target ?? '', entry))])
    holds.add(into, hold);
  missing(
    'holds',
    [...expected.held.values()].filter((entry) => !isHeld(stored, entry)),
  );
}
