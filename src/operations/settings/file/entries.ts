// The rows that a settings file holds, and where each stands in it.

import { UnreadableRowsError, unreadableIn } from '../../../domain/unreadable.ts';
import type { Draft } from '../../../engine/declare/fields.ts';
import { fieldEntries } from '../../../engine/declare/form.ts';
import type { RemoteOptions } from '../../../engine/declare/options.ts';
import { type AnyEditor, readSnapshot, type Snapshot, snapshotOf } from '../../../engine/edit/editor.ts';
import type { Session } from '../../../engine/session.ts';
import { zh } from '../../../text/phrase.ts';
import { groupOddsEditor } from '../group-odds.ts';
import { groupGames, plays } from '../names.ts';
import { payAccountCreator, payAccountEditor } from '../pay-accounts.ts';
import { payTypeEditor } from '../pay-types.ts';
import { playEditor } from '../plays.ts';
import { readPayAccounts, readPayTypes } from '../receiving.ts';
import { robotSettingsEditor } from '../robot-settings.ts';
import { agentCreator, agentEditor, questionCreator, questionEditor, readAgents, readQuestions } from '../support.ts';
import { systemEditor } from '../system.ts';

export interface FileEntry {
  path: readonly string[];
  editor: AnyEditor;
  snapshot: Snapshot;
  /** What the server calls it, if it is one of a fixed set. Another server's file finds it by this. */
  knownAs?: string;
  /** The field that tells it, if it is one of a collection. */
  identity?: string;
  /** Its path in an export, where the file has it under another key. */
  storedAt?: readonly string[];
}

/** Records that can be added. One whose id is gone is known again by its `identity` field, or else made anew. */
export interface Collection {
  path: readonly string[];
  identity: string;
  creator: AnyEditor;
  /** The creator's snapshot. */
  blank: Snapshot;
}

export interface Contents {
  entries: FileEntry[];
  collections: Collection[];
}

export const pathKey = (path: readonly string[]): string => JSON.stringify(path);

export const isSamePath = (a: readonly string[], b: readonly string[]): boolean => pathKey(a) === pathKey(b);

/** Secrets never are. */
export const fieldsInFile = ({ fields }: Snapshot) => fieldEntries(fields).filter(([, { kind }]) => kind !== 'secret');

export const isSameRow = ({ identity }: Collection, { snapshot }: FileEntry, typed: Draft): boolean =>
  snapshot.texts[identity] === typed[identity]?.trim();

const inIdOrder = <Row>(rows: readonly Row[], idOf: (row: Row) => string) =>
  rows.toSorted((a, b) => idOf(a).localeCompare(idOf(b), 'en', { numeric: true }));

const entryOf = async (session: Session, path: string[], editor: AnyEditor): Promise<FileEntry> => ({
  path,
  editor,
  snapshot: await readSnapshot(session, editor),
});

const single = (name: string, editor: AnyEditor) => async (session: Session) => [
  { entries: [await entryOf(session, [name], editor)], collections: [] },
];

const named =
  (name: string, source: RemoteOptions, editorOf: (id: string, label: string) => AnyEditor) =>
  async (session: Session) => {
    const options = inIdOrder(await source(session), ({ value }) => value);
    const entries = await Promise.all(
      options.map(async ({ value, label }) => ({
        ...(await entryOf(session, [name, value], editorOf(value, zh(label)))),
        knownAs: zh(label),
      })),
    );
    return [{ entries, collections: [] }];
  };

function collection<Row extends { id: string }>(
  path: string[],
  rows: Row[],
  editorOf: (row: Row) => AnyEditor,
  creator: AnyEditor,
  identity: string,
): Contents {
  return {
    entries: inIdOrder(rows, ({ id }) => id).map((row) => {
      const editor = editorOf(row);
      return { path: [...path, row.id], editor, snapshot: snapshotOf(editor, row), identity };
    }),
    collections: [{ path, identity, creator, blank: snapshotOf(creator, rows) }],
  };
}

async function payment(session: Session): Promise<Contents[]> {
  const [types, accounts] = await Promise.all([readPayTypes(session), readPayAccounts(session)]);
  return inIdOrder(types, ({ id }) => id).flatMap((type) => {
    const editor = payTypeEditor(type);
    const own = accounts.filter(({ payType }) => payType === type.id);
    return [
      {
        entries: [{ path: ['payment', type.id], editor, snapshot: snapshotOf(editor, type), knownAs: type.name }],
        collections: [],
      },
      collection(['payment', type.id, 'accounts'], own, payAccountEditor, payAccountCreator(type), 'payNo'),
    ];
  });
}

async function support(session: Session): Promise<Contents[]> {
  const [agents, questions] = await Promise.all([readAgents(session), readQuestions(session)]);
  return [
    collection(['support', 'accounts'], agents, ({ id }) => agentEditor(id), agentCreator, 'name'),
    collection(
      ['support', 'questions'],
      questions,
      ({ id }) => questionEditor(id, { locks: false }),
      questionCreator,
      'question',
    ),
  ];
}

const readers: Record<string, (session: Session) => Promise<Contents[]>> = {
  plays: named('plays', plays, playEditor),
  odds: named('odds', groupGames, groupOddsEditor),
  system: single('system', systemEditor),
  payment,
  support,
  robots: single('robots', robotSettingsEditor),
};

export const areaNames = Object.keys(readers);

/** Reads only the areas that are asked for, so that one which a server lacks does not stop the others. */
export async function readContents(session: Session, areas: readonly string[]): Promise<Contents> {
  const wanted = Object.entries(readers).filter(([name]) => areas.includes(name));
  const parts = (await Promise.all(wanted.map(([, read]) => read(session)))).flat();
  const entries = parts.flatMap((part) => part.entries);
  // A file stands for the whole of its areas.
  const unreadable = unreadableIn(entries.map(({ snapshot }) => snapshot.stored));
  if (unreadable.length > 0) throw new UnreadableRowsError(unreadable);
  return { entries, collections: parts.flatMap(({ collections }) => collections) };
}
