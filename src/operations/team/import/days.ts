// The old journal: `journal/` has a file for each day and `copies/` its intents again; `open/` and `keys/` name days.
import type { Day } from '../../../domain/time.ts';
import type { Ending, Intent } from '../../../state/record/entry.ts';
import { digestOf, type RecordFolder } from '../../../state/record/folder.ts';
import type { batches } from '../../../state/record/journal.ts';
import { joined, t } from '../../../text/phrase.ts';
import { firstFew, parseLine, textIn } from './formats.ts';

const isDay = (name: string) => /^\d{4}-\d\d-\d\d$/.test(name);

/** Oldest first, each with the digests of the keys that `keys/` puts on it. `anywhere`: a key's own file is damaged. */
export function namedDays(folder: RecordFolder) {
  const days = new Map<Day, string[]>();
  const anywhere: string[] = [];
  for (const name of ['journal', 'copies', 'open'].flatMap((each) => folder.list(each)))
    days.set(name.replace('.ndjson', ''), []);
  for (const digest of folder.list('keys')) {
    const words = (textIn(folder.at(`keys/${digest}`)) ?? '').trim().split(/\s+/);
    if (!words.every(isDay)) anywhere.push(digest);
    for (const day of words) if (!days.get(day)?.push(digest)) days.set(day, [digest]);
  }
  return [...days.keys()]
    .filter(isDay)
    .sort()
    .map((day) => ({ day, indexed: days.get(day) ?? [], anywhere }));
}

/** By its text, with its line number: a merge may have left a line twice. */
function linesIn(text = ''): Map<string, number> {
  const lines = new Map<string, number>();
  for (const [at, raw] of text.split('\n').entries()) {
    const line = raw.trim();
    if (line && !lines.has(line)) lines.set(line, at + 1);
  }
  return lines;
}

function parseDay(lines: ReadonlyMap<string, number>, path: string) {
  const found = {
    intents: new Map<string, Intent>(),
    endings: new Map<string, Ending[]>(),
    batches: [] as Parameters<typeof batches.add>[1][],
    closed: new Set<string>(),
    hasTorn: false,
    /** Since the last repair: lines that cannot be read, and outcomes that came before their intent or without it. */
    suspect: [] as { at: number; id?: string }[],
  };
  for (const [text, at] of lines) {
    const line = parseLine(text, path);
    if (line.type === 'intent') {
      const { type: _type, transferRun, ...rest } = line;
      const intent = { ...rest, transferList: transferRun };
      // One that a repair put back takes the place of its altered self.
      found.intents.set(intent.id, intent);
    } else if (line.type === 'outcome') {
      const { type: _type, id, ...ending } = line;
      found.endings.set(id, [...(found.endings.get(id) ?? []), ending]);
      if (!found.intents.has(id)) found.suspect.push({ at, id });
    } else if (line.type === 'batch') {
      const { type: _type, ...batch } = line;
      found.batches.push(batch);
    } else if (line.type === 'repair') {
      found.suspect = [];
      for (const digest of line.closedKeys) found.closed.add(digest);
    } else if (line.type === 'torn') found.hasTorn = true;
    else found.suspect.push({ at });
  }
  return found;
}

/** An order's requests were indexed as if this were a key. */
const topicsOf = ({ target, asks, answers }: Intent) => (target && (asks ?? answers) ? `\0request on ${target}` : []);

function describeClosing(day: Day, keys: readonly string[]) {
  const names = keys.length > 0 ? ` (${firstFew(keys)})` : '';
  return t(
    `可能有记录无法找回，${day} 用过的 key 已停用${names}；当天付过什么请到服务器核对`,
    `entries may be gone for good, so the keys used on ${day} are closed${names}; check that day's payments on the server`,
  );
}

/** All that can be read of a day, the digests of the keys that are closed for it, and what is wrong with its file. */
export function readDay(folder: RecordFolder, { day, indexed, anywhere }: ReturnType<typeof namedDays>[number]) {
  const [path, copiesPath] = [folder.at(`journal/${day}.ndjson`), folder.at(`copies/${day}.ndjson`)];
  const [text, copiesText] = [textIn(path), textIn(copiesPath)];
  const lines = linesIn(text);
  const { intents, endings, batches, closed, hasTorn, suspect } = parseDay(lines, path);
  const isOrphan = ({ id }: { id?: string }) => id !== undefined && !intents.has(id);
  const bad = suspect.filter((each) => each.id === undefined || isOrphan(each)).map(({ at }) => at);

  const unmatched = parseDay(new Map([...linesIn(copiesText)].filter(([line]) => !lines.has(line))), copiesPath);
  for (const [id, intent] of unmatched.intents) intents.set(id, intent);

  const keys = [...new Set([...intents.values(), ...batches].flatMap(({ key }) => key ?? []))];
  const used = new Set([...keys, ...[...intents.values()].flatMap(topicsOf)].map(digestOf));
  // The index was written first, so a write that was cut short leaves a key without its entry too.
  const lacksKey = !hasTorn && indexed.some((digest) => !used.has(digest) && !closed.has(digest));
  const isMissing = text === undefined && (indexed.length > 0 || intents.size > 0 || folder.has(`open/${day}`));
  const [numbers, ids] = [firstFew(bad), firstFew([...unmatched.intents.keys()])];
  const faults = [
    isMissing && t('文件不见了', 'the file is missing'),
    numbers && t(`第 ${numbers} 行有误`, `line ${numbers} is bad`),
    ids && t(`缺少记录 ${ids}，已从副本补回`, `entry ${ids} was missing, and is taken from its copy`),
    lacksKey && !isMissing && t('缺少某个 key 的记录', 'the entries of a key are missing'),
  ].filter(Boolean);
  // The copies of a day that was begun without them start with a line that is no JSON.
  const lacksCopies = copiesText === undefined || unmatched.suspect.length > 0;
  if (faults.length > 0 && (lacksCopies || lacksKey || suspect.some(isOrphan))) {
    const lost = [...indexed, ...anywhere, ...keys.map(digestOf)];
    for (const digest of lost) closed.add(digest);
    faults.push(
      lost.length > 0
        ? describeClosing(day, keys)
        : t('可能有记录无法找回，请到服务器核对', 'entries may be gone for good, so check that day on the server'),
    );
  }
  return { intents, endings, batches, closed, damage: faults.length > 0 && joined(faults, t('；', '; ')) };
}
