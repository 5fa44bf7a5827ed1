// What has happened on the server since an export. The server should have the base, with what applying it has sent.
import type { Draft, Field } from '../../../engine/declare/fields.ts';
import { namesLocalFiles } from '../../../engine/declare/uploads.ts';
import { editOf, usualText } from '../../../engine/edit/changes.ts';
import type { AnyValues, Snapshot } from '../../../engine/edit/editor.ts';
import { journalOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import type { Intent } from '../../../state/record/entry.ts';
import { mayCount } from '../../../state/record/entry.ts';
import { joined, type Phrase, t } from '../../../text/phrase.ts';
import { Base, digest, digestsOf } from './base.ts';
import { type FileEntry, fieldsInFile } from './entries.ts';

/** What a file asks of one row. `values` are those that differ from the server's. */
export interface FileEdit {
  entry: FileEntry;
  typed: Draft;
  values: AnyValues;
}

/** A value that was sent to a field. One whose outcome is not known may be there or not. */
interface Sent {
  value: string;
  isSure: boolean;
}

/** In place of the digest of a value that only the server knew. */
const uploaded = '';

/** Oldest first, by the digest of the field. */
function sentUnder(session: Session, { key }: Base): Map<string, Sent[]> {
  const sent = new Map<string, Sent[]>();
  for (const { sets = {}, result } of journalOf(session).where('key = ?', key).filter(mayCount))
    for (const [field, value] of Object.entries(sets))
      sent.set(field, [...(sent.get(field) ?? []), { value, isSure: result?.outcome === 'done' }]);
  return sent;
}

const rowOf = ({ storedAt, path }: FileEntry) => storedAt ?? path;

/** A row has no id before it is added, so the journal knows it by its number, name or question. */
const addedRowOf = ({ path, identity = '' }: FileEntry, texts: Draft) => [
  ...path.slice(0, -1),
  `=${texts[identity]?.trim()}`,
];

const changedTo = (input: Field<unknown>, text: string | undefined) =>
  joined([
    t('导出后已在服务器上改过，现为', 'has changed on the server since the export, and is now'),
    editOf(input, '', text).to || '—',
  ]);

const cannotTell = t(
  '此文件在这里上传过图片，无法得知此后是否又改过；请重新导出',
  'had an image uploaded by this file, so a later change cannot be told; export again',
);

const deleted = t('导出后已在服务器上删除', 'has been deleted on the server since the export');

/** It reads the journal once, so it serves one moment. */
export class Since {
  private readonly sent: Map<string, Sent[]>;

  constructor(
    private readonly session: Session,
    private readonly base: Base,
  ) {
    this.sent = sentUnder(session, base);
  }

  get now(): Since {
    return new Since(this.session, this.base);
  }

  /** An export holds each of its areas whole, and says nothing of the others. */
  covers({ path }: FileEntry): boolean {
    return this.base.has(path.slice(0, 1));
  }

  /** By someone else. */
  wasAdded(entry: FileEntry): boolean {
    const isOwn = this.sentOnAdding(entry, entry.snapshot.texts).length > 0;
    return this.covers(entry) && !this.base.has(rowOf(entry)) && !isOwn;
  }

  /** The edit's fields that would go over a change on the server, each with what that was. */
  driftIn({ entry, typed, values }: FileEdit, snapshot: Snapshot = entry.snapshot): Map<string, Phrase> {
    if (!this.covers(entry)) return new Map();
    const names = Object.keys(values);
    if (entry.editor.siblings) {
      const wasThere = this.base.has(entry.path) || this.sentOnAdding(entry, typed).some(({ isSure }) => isSure);
      const text = joined([entry.path.join('.'), typed[entry.identity ?? ''], deleted]);
      return new Map(wasThere ? names.map((name) => [name, text]) : []);
    }
    return new Map(
      fieldsInFile(snapshot).flatMap(([name, input]) => {
        const what = names.includes(name) && this.changeOf(entry, snapshot, name, input);
        return what ? [[name, joined([[...entry.path, ...(input.path ?? [name])].join('.'), what])]] : [];
      }),
    );
  }

  /** For the journal entry of a request that sends these texts. */
  journalOf(entry: FileEntry, texts: Draft): Partial<Intent> {
    const row = entry.editor.siblings ? addedRowOf(entry, texts) : rowOf(entry);
    const sets = fieldsInFile(entry.snapshot).flatMap(([name, input]) => {
      const text = texts[name];
      if (text === undefined) return [];
      const value = namesLocalFiles(input.kind, text) ? uploaded : digest([usualText(input, text, this.session.now())]);
      return [[digest([...row, name]), value]];
    });
    return { key: this.base.key, sets: Object.fromEntries(sets) };
  }

  private sentOnAdding(entry: FileEntry, texts: Draft, name = entry.identity ?? ''): Sent[] {
    return this.sent.get(digest([...addedRowOf(entry, texts), name])) ?? [];
  }

  private changeOf(entry: FileEntry, { texts }: Snapshot, name: string, input: Field<unknown>): Phrase | undefined {
    const field = [...rowOf(entry), name];
    const text = usualText(input, texts[name] ?? '', this.session.now());
    const sent = [
      ...(this.base.has(rowOf(entry)) ? [] : this.sentOnAdding(entry, texts, name)),
      ...(this.sent.get(digest(field)) ?? []),
    ];
    const lastSure = sent.findLastIndex(({ isSure }) => isSure);
    const expected = sent.slice(Math.max(0, lastSure)).map(({ value }) => value);
    if (expected.includes(digest([text])) || (lastSure < 0 && this.base.has([...field, text]))) return undefined;
    return expected.includes(uploaded) ? cannotTell : changedTo(input, texts[name]);
  }
}

/**
 * The base for an export of these entries. If an export of the same settings was applied and then set back, that is
 * drift for the old file and must not be for the new one, which therefore takes the next round.
 */
export function freshBase(session: Session, areas: readonly string[], entries: readonly FileEntry[]): Base {
  const fields = entries.flatMap(({ path, snapshot }) =>
    fieldsInFile(snapshot).map(([name, input]) => ({
      field: [...path, name],
      text: usualText(input, snapshot.texts[name] ?? '', session.now()),
    })),
  );
  const digests = digestsOf([
    ...areas.toSorted().map((area) => [area]),
    ...entries.map(({ path }) => path),
    ...fields.map(({ field, text }) => [...field, text]),
  ]);
  const present = new Map(fields.map(({ field, text }) => [digest(field), digest([text])]));
  const wasSetBack = (base: Base) =>
    [...sentUnder(session, base)].some(([field, sent]) => {
      const last = sent.findLast(({ isSure }) => isSure);
      return last && last.value !== present.get(field);
    });
  for (let round = 0; ; round++) {
    const base = new Base(String(round), digests);
    if (!wasSetBack(base)) return base;
  }
}
