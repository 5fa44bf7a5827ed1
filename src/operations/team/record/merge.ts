// Adds one record to another. Nothing is added twice, so a merge that was cut short can simply be made again.
import type { Money } from '../../../domain/money.ts';
import { groupBy } from '../../../domain/pool.ts';
import { isoTime } from '../../../domain/time.ts';
import { describeWho } from '../../../engine/record/entries.ts';
import { idAfterClash } from '../../../engine/record/known.ts';
import { type Database, isCorruption, type Sql } from '../../../state/record/database.ts';
import { entryAmount, mayCount } from '../../../state/record/entry.ts';
import { endings, intents, Journal } from '../../../state/record/journal.ts';
import { byStoredTime, insertRow, type KeyedTable, type RecordTable } from '../../../state/record/table.ts';
import {
  type CapLine,
  capLines,
  chatMarks,
  dialectRows,
  exclusionLines,
  holds,
  jobTimes,
  standings,
  storedDialect,
} from '../../../state/record/tables.ts';
import { findTransfer, lists, saveTransfer, type TransferList, transferRows } from '../../../state/record/transfers.ts';
import { soundRows } from '../../../state/record/verify.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { capIn, noCap, periodTerms } from '../../players/protection/caps.ts';
import { exclusionIn } from '../../players/protection/exclusions.ts';

/** Their rows stand side by side, whichever record they came from. */
const plainTables = [
  'batches',
  'closed_keys',
  'holds',
  'exclusions',
  'top_up_limits',
  'notes',
  'shift_notes',
  'list_files',
  'pictures',
  'findings',
  'gaps',
];

function* rowsIn<Row>(from: Database, table: RecordTable<Row>): Generator<Row> {
  for (const { body } of soundRows(from, table.name)) yield JSON.parse(body);
}

const isAmong = (rows: readonly unknown[]) => {
  const known = new Set(rows.map((row) => JSON.stringify(row)));
  return (row: unknown) => known.has(JSON.stringify(row));
};

function unlessDamaged<Row>(read: () => Row[]): Row[] {
  try {
    return read();
  } catch (error) {
    if (isCorruption(error)) return [];
    throw error;
  }
}

function mergeJournal(from: Database, into: Sql): void {
  const journal = new Journal(into);
  for (const intent of rowsIn(from, intents)) {
    const rival = journal.byId(intent.id);
    // Both have the payment of one key. Where one only learnt of it, it must not count twice in the day's total.
    const isClash = rival && rival.run !== intent.run;
    const isEcho = isClash && mayCount(rival) && [rival.front, intent.front].includes('server');
    const own = isClash ? { ...intent, id: idAfterClash(intent), movesPoints: intent.movesPoints && !isEcho } : intent;
    // An entry whose outcome cannot be read is a doubt, and is looked up on the server.
    const outcomes = unlessDamaged(() => endings.where(from, 'entry = ?', intent.id)).map((ending) => ({
      ...ending,
      id: own.id,
    }));
    if (!(isClash ? journal.byId(own.id) : rival)) journal.add(own, ...outcomes);
    else {
      const isKnown = isAmong(endings.where(into, 'entry = ?', own.id));
      for (const ending of outcomes) if (!isKnown(ending)) journal.end(own.id, ending);
    }
  }
}

/** What has been spent in both by different entries. Of a damaged record this cannot be told. */
function paidInBoth(from: Database, into: Sql): Phrase[] {
  const spentIn = (record: Sql) => record.all<{ what: string; entry: string }>('SELECT what, entry FROM spent');
  const ours = new Map(spentIn(into).map(({ what, entry }) => [what, entry]));
  return unlessDamaged(() =>
    spentIn(from).flatMap(({ what, entry }) => {
      const [one, other] = ours.has(what)
        ? [new Journal(into).byId(ours.get(what) ?? ''), new Journal(from).byId(entry)]
        : [];
      if (!one || !other || one.run === other.run || [one.front, other.front].includes('server')) return [];
      const which = `${one.userId} ${entryAmount(one).format()} (${one.id}, ${other.id})`;
      return t(`两份记录各付过一次：玩家 ${which}`, `Each record has paid this once: player ${which}`);
    }),
  );
}

/** Two accounts may have chosen one name. Gives the name that a list of `from` has in `into`. */
function listNames(from: Database, into: Sql): Map<string, TransferList> {
  const placed = (list: TransferList, name: string): TransferList => {
    const there = lists.find(into, name);
    const isSame = !there || (there.time === list.time && there.operator === list.operator);
    return isSame ? { ...list, name } : placed(list, `${name}-${list.osUser}`);
  };
  return new Map([...rowsIn(from, lists)].map((list) => [list.name, placed(list, list.name)]));
}

/** Each state says more surely than the one before that the withdrawal must not be paid. */
const strictness = ['owed', 'failed', 'listed', 'paid', 'returned'];

function mergeTransfers(from: Database, into: Sql): void {
  const names = listNames(from, into);
  for (const list of names.values()) lists.addIfNew(into, list);
  for (const row of rowsIn(from, transferRows)) {
    const ours = findTransfer(into, row.id);
    if (!ours || strictness.indexOf(row.state) > strictness.indexOf(ours.state))
      saveTransfer(into, { ...row, list: names.get(row.list)?.name ?? row.list });
  }
}

/** Of two rows with one key, the later holds. */
function mergeLatest<Row extends { time: string }>(from: Database, into: Sql, table: KeyedTable<Row>): void {
  for (const theirs of rowsIn(from, table)) {
    const ours = table.find(into, table.keyOf(theirs));
    if (!ours || byStoredTime(theirs, ours) > 0) table.put(into, theirs);
  }
}

function onTwoLists(from: Database, into: Sql): Phrase[] {
  const names = listNames(from, into);
  return [...rowsIn(from, transferRows)].flatMap(({ id, state, list }) => {
    const [ours, name] = [findTransfer(into, id), names.get(list)?.name];
    if (!ours || ours.list === name || [state, ours.state].includes('owed')) return [];
    return t(
      `下分 ${id} 同时在转账名单 ${ours.list} 和 ${name} 上，请核实是否付了两次`,
      `Withdrawal ${id} is on two transfer lists, ${ours.list} and ${name}; check whether it was paid twice`,
    );
  });
}

/** For each subject, both sides' lines, where each side has some that the other lacks. */
function diverged<Line>(from: Database, into: Sql, table: RecordTable<Line>, subjectOf: (line: Line) => string) {
  const bySubject = groupBy(table.all(into), subjectOf);
  return [...groupBy(rowsIn(from, table), subjectOf)].flatMap(([subject, other]): [Line[], Line[]][] => {
    const own = bySubject.get(subject) ?? [];
    return own.every(isAmong(other)) || other.every(isAmong(own)) ? [] : [[own, other]];
  });
}

/** The line that leaves the lower cap in force. A raise that is still waiting must be asked for again. */
function stricterCaps(from: Database, into: Sql, now: Date) {
  return diverged(from, into, capLines, ({ userId, period }) => `${userId} ${period}`).map((sides) => {
    const [own, other] = sides.map((lines) => capIn(lines, now)?.amount);
    const isOwn = own && !(other && own.exceeds(other));
    const amount = (isOwn ? own : other)?.text ?? null;
    const line = { ...(sides[isOwn ? 0 : 1].at(-1) as CapLine), amount, waits: false, time: isoTime(now) };
    const shown = (cap: Money | undefined) => cap?.format() ?? noCap;
    const [figures, kept] = [joined([shown(own), shown(other)], ' / '), shown(isOwn ? own : other)];
    const whose = t(`玩家 ${line.userId} 的上分限额`, `Player ${line.userId}'s top-up limit for`);
    const clash = joined([
      whose,
      periodTerms[line.period].label,
      figures,
      t('，取较严的', '; the stricter holds:'),
      kept,
    ]);
    return { line, clash };
  });
}

function exclusionClashes(from: Database, into: Sql, now: Date): Phrase[] {
  return diverged(from, into, exclusionLines, ({ userId }) => userId).flatMap((sides) => {
    const { userId, until } = exclusionIn(sides.flat(), now) ?? {};
    const end = until && isoTime(until).slice(0, 10);
    if (!end) return [];
    return t(
      `玩家 ${userId} 在两份记录里都有自我排除，以 ${end} 为止的为准`,
      `Both records exclude player ${userId}; the later end holds: ${end}`,
    );
  });
}

function holdClashes(from: Database, into: Sql): Phrase[] {
  return diverged(from, into, holds, ({ kind, id }) => `${kind} ${id}`).map((sides) => {
    const id = sides[0][0]?.id;
    const holders = sides
      .flat()
      .map((hold) => `${describeWho(hold)} ${hold.note}`.trim())
      .join('; ');
    return t(
      `订单 ${id} 在两份记录里都被搁置（${holders}），都保留`,
      `Both records hold order ${id} (${holders}); both holds stay`,
    );
  });
}

function dialectClashes(from: Database, into: Sql): Phrase[] {
  const ours = storedDialect(into);
  return [...rowsIn(from, dialectRows)]
    .filter(({ key, value }) => (ours[key] ?? value) !== value)
    .map(({ key, value }) =>
      t(
        `两份记录的 ${key} 不同：保留 ${ours[key]}，不用 ${value}；请再执行 lotdesk doctor`,
        `The records differ in ${key}: ${ours[key]} stays, and not ${value}; run lotdesk doctor again`,
      ),
    );
}

/** The stricter wins: a block in either holds, and the newcomer's proofs are made again. It adds the settings that are new. */
function mergeDialectAndBlocks(from: Database, into: Sql): void {
  const [ours, isKnown] = [storedDialect(into), isAmong(standings.all(into))];
  for (const row of rowsIn(from, dialectRows)) if (!(row.key in ours)) dialectRows.add(into, row);
  for (const row of rowsIn(from, standings)) if (row.blocked && !isKnown(row)) standings.add(into, row);
}

/** Where the two records disagree, and what a merge makes of it. */
export function clashesBetween(from: Database, into: Sql, now: Date): Phrase[] {
  return [
    ...onTwoLists(from, into),
    ...paidInBoth(from, into),
    ...stricterCaps(from, into, now).map(({ clash }) => clash),
    ...exclusionClashes(from, into, now),
    ...holdClashes(from, into),
    ...dialectClashes(from, into),
  ];
}

/** Call it inside a transaction of `into`. Of a damaged `from` it takes what can be read. */
export function mergeRecord(from: Database, into: Sql, now: Date): void {
  const caps = stricterCaps(from, into, now);
  mergeJournal(from, into);
  mergeTransfers(from, into);
  mergeLatest(from, into, chatMarks);
  mergeDialectAndBlocks(from, into);
  mergeLatest(from, into, jobTimes);
  for (const table of plainTables) {
    const known = new Set(into.all<{ body: string }>(`SELECT body FROM ${table}`).map(({ body }) => body));
    for (const row of soundRows(from, table)) if (!known.has(row.body)) insertRow(into, table, { ...row, seq: null });
  }
  for (const { line } of caps) capLines.add(into, line);
}
