// A settings file against the server: what is wrong with it, or else what differs.

import { FormError, fieldEntries } from '../../../engine/declare/form.ts';
import { changesOf } from '../../../engine/edit/changes.ts';
import type { Session } from '../../../engine/session.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { readBase } from './base.ts';
import {
  areaNames,
  type Collection,
  type Contents,
  type FileEntry,
  isSamePath,
  isSameRow,
  pathKey,
  readContents,
} from './entries.ts';
import { localised } from './origin.ts';
import { type FileItem, fileError, type Problem, readItems } from './read.ts';
import { type FileEdit, Since } from './since.ts';

interface Difference {
  key: string;
  line: number;
  /** Null where the server has no such row. */
  server: string | null;
  file: string;
  /** The server has changed here since the export. */
  sinceExport: boolean;
}

/** A row of the server's, in an area that the file has, which the file says nothing of. */
export interface Unlisted {
  key: string;
  title: Phrase;
  /** It was added since the export, and not by applying it. */
  sinceExport: boolean;
}

export interface Comparison {
  differences: Difference[];
  unlisted: Unlisted[];
  notes: Phrase[];
  edits: FileEdit[];
  /** Missing unless the file has a base, and is this server's. */
  since: Since | undefined;
}

const flattened = (items: readonly FileItem[]): FileItem[] =>
  items.flatMap((item) => [item, ...flattened(item.children ?? [])]);

/** Entries for the file's rows whose ids the server does not have. */
function missingEntries({ entries }: Contents, collection: Collection, items: readonly FileItem[]): FileEntry[] {
  const given = items.find(({ path }) => isSamePath(path, collection.path))?.children ?? [];
  const stored = entries.filter(({ path }) => isSamePath(path.slice(0, -1), collection.path));
  const unnamed = new Set(stored.filter((entry) => !given.some(({ path }) => isSamePath(path, entry.path))));
  return given.flatMap(({ path, children }) => {
    const typed = Object.fromEntries((children ?? []).map((child) => [child.path.at(-1), child.text]));
    if (!/^(\d+|new[\w-]*)$/.test(path.at(-1) ?? '') || !typed[collection.identity]) return [];
    if (stored.some((entry) => isSamePath(entry.path, path))) return [];
    const same = [...unnamed].find((entry) => isSameRow(collection, entry, typed));
    if (same) unnamed.delete(same);
    const { creator, blank, identity } = collection;
    return [same ? { ...same, path, storedAt: same.path } : { path, editor: creator, snapshot: blank, identity }];
  });
}

/** Sorts the file's values to the entries' fields. */
function assign(
  top: readonly FileItem[],
  entries: readonly FileEntry[],
  groups: readonly (readonly string[])[],
  problems: Problem[],
) {
  const slots = new Map<string, { entry: FileEntry; name: string; isSecret: boolean }>();
  const branches = new Set(groups.map(pathKey));
  for (const entry of entries) {
    for (const [name, input] of fieldEntries(entry.snapshot.fields)) {
      const path = [...entry.path, ...(input.path ?? [name])];
      slots.set(pathKey(path), { entry, name, isSecret: input.kind === 'secret' });
      for (let length = 1; length < path.length; length++) branches.add(pathKey(path.slice(0, length)));
    }
  }
  const given = new Map<FileEntry, Record<string, FileItem>>();
  const visit = (item: FileItem): unknown => {
    const slot = slots.get(pathKey(item.path));
    const complain = (message: Problem['message']) => problems.push({ line: item.line, path: item.path, message });
    if (slot?.isSecret)
      return complain(
        t(
          '密钥不能写在文件里；请用 lotdesk system set-secret',
          'Secrets stay out of files; use lotdesk system set-secret',
        ),
      );
    if (slot && item.children) return complain(t('应为一个值', 'Expected a single value'));
    if (slot) return given.set(slot.entry, { ...given.get(slot.entry), [slot.name]: item });
    if (!branches.has(pathKey(item.path))) return complain(t('没有这一项', 'Unknown key'));
    return item.text
      ? complain(t('其下应为“键: 值”', 'Expected keys below it, not a value'))
      : item.children?.map(visit);
  };
  for (const item of top) visit(item);
  return given;
}

/** `entries` are those that the file's keys can stand for; several may stand for one of the server's rows. */
function unlistedIn(
  contents: Contents,
  entries: readonly FileEntry[],
  items: readonly FileItem[],
  since: Since | undefined,
): Unlisted[] {
  const keys = new Set(items.map(({ path }) => pathKey(path)));
  const listed = new Set(entries.filter(({ path }) => keys.has(pathKey(path))).map(({ snapshot }) => snapshot));
  return contents.entries
    .filter(({ snapshot }) => !listed.has(snapshot))
    .map((entry) => ({
      key: entry.path.join('.'),
      title: joined([entry.editor.title, entry.snapshot.texts.payNo]),
      sinceExport: since?.wasAdded(entry) ?? false,
    }));
}

/** Checks the whole file by the editors' rules, and throws with every line at fault. */
export async function compareSettings(session: Session, name: string, source: string): Promise<Comparison> {
  const written = readItems(name, source);
  const base = readBase(name, written);
  const areas = written.map(({ path }) => path.join());
  const contents = await readContents(session, areas);
  const problems: Problem[] = [];
  const { items: top, notes, isForeign } = localised(written, contents, session.profile.url, problems);
  const since = base && !isForeign ? new Since(session, base) : undefined;
  const items = flattened(top);
  const entries = [
    ...contents.entries,
    ...contents.collections.flatMap((collection) => missingEntries(contents, collection, items)),
  ];
  const groups = [...areaNames.map((area) => [area]), ...contents.collections.map(({ path }) => path)];
  const differences: Difference[] = [];
  const edits: FileEdit[] = [];

  for (const [entry, given] of assign(top, entries, groups, problems)) {
    const { path, editor, snapshot } = entry;
    const typed = Object.fromEntries(Object.entries(given).map(([field, { text = '' }]) => [field, text]));
    try {
      const values = changesOf(editor, snapshot, typed, session.now());
      const edit = { entry, typed, values };
      const drifted = since?.driftIn(edit) ?? new Map();
      for (const field of Object.keys(values)) {
        const item = given[field];
        if (!item) continue;
        const server = editor.siblings ? null : (snapshot.texts[field] ?? '');
        const sinceExport = drifted.has(field);
        differences.push({ key: item.path.join('.'), line: item.line, server, file: item.text ?? '', sinceExport });
      }
      if (Object.keys(values).length > 0) edits.push(edit);
    } catch (error) {
      if (!(error instanceof FormError)) throw error;
      const line = items.find((item) => isSamePath(item.path, path))?.line ?? 1;
      for (const [field, message] of Object.entries(error.byField))
        problems.push({ line, path: [...path, field], ...given[field], message });
    }
  }
  if (problems.length > 0) throw fileError(name, problems);
  const unread = areaNames.filter((area) => !areas.includes(area)).join(', ');
  return {
    differences: differences.sort((a, b) => a.line - b.line),
    unlisted: unlistedIn(contents, entries, items, since),
    notes: [
      ...notes,
      ...(unread ? [t(`文件没有这些部分，未比较：${unread}`, `Not in the file, so not compared: ${unread}`)] : []),
    ],
    edits,
    since,
  };
}
