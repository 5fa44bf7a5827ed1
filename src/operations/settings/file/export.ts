import { Document, Scalar, YAMLMap } from 'yaml';
import { incompleteIn, UnreadableRowsError } from '../../../domain/unreadable.ts';
import type { Field } from '../../../engine/declare/fields.ts';
import { fullLabel } from '../../../engine/declare/form.ts';
import type { Session } from '../../../engine/session.ts';
import { clean, cleanJson } from '../../../text/clean.ts';
import { joined, type Phrase, type Say, t } from '../../../text/phrase.ts';
import { fieldsInFile, readContents } from './entries.ts';
import { marks } from './origin.ts';
import { freshBase } from './since.ts';

const heading = [
  t('lotdesk 设置。不含密码和密钥。', 'lotdesk settings. Passwords and keys are never in this file.'),
  t(
    'lotdesk settings diff 文件：与服务器比较；lotdesk settings apply 文件：只发送不同之处。',
    '`lotdesk settings diff FILE` compares; `lotdesk settings apply FILE` sends what differs.',
  ),
  t('文件中没有的项保持不变，也不会被删除。', 'What is left out stays as it is, and nothing is deleted.'),
];

const aboutBase = t(
  '下一行是导出时各项的摘要，用来发现此后服务器上的改动。请勿修改。',
  'The next line tells what has changed on the server since this export. Leave it as it is.',
);

/** Quoted unless every YAML reader would take it as written. */
function scalar(text: string, isWord: boolean): Scalar {
  const node = new Scalar(text);
  const isNumber = /^(0|[1-9]\d{0,14})(\.\d*[1-9])?$/.test(text);
  node.type = isNumber || (isWord && /^(?!null$)\p{L}[\p{L}\p{N}_-]*$/iu.test(text)) ? 'PLAIN' : 'QUOTE_DOUBLE';
  return node;
}

function mapAt(root: YAMLMap, path: readonly string[]): YAMLMap {
  return path.reduce((parent, key) => {
    if (!parent.has(key)) parent.set(scalar(key, true), new YAMLMap());
    return parent.get(key) as YAMLMap;
  }, root);
}

function about(input: Field<unknown>) {
  const names =
    input.kind === 'choice' && Array.isArray(input.options) && input.options.map(({ name }) => name).join(' | ');
  return joined(
    [joined([fullLabel(input), input.unit && joined(['(', input.unit, ')'], '')]), names || input.hint],
    '; ',
  );
}

/** The same settings give the same text, but for the round of its base. */
export async function exportSettings(session: Session, areas: readonly string[], say: Say): Promise<string> {
  const root = new YAMLMap();
  const { entries, collections } = await readContents(session, areas);
  const mark = (path: readonly string[], key: string, text: string, comment: Phrase) =>
    mapAt(root, path).set(scalar(key, true), Object.assign(scalar(text, false), { comment: ` ${say(comment)}` }));
  mark(
    [],
    marks.server,
    session.profile.url,
    t('文件里的 ID 属于这台服务器', "The ids in this file are this server's"),
  );
  // At the top and on one line, so that deleting a section never takes it along.
  root.set(
    Object.assign(scalar(marks.base, true), { commentBefore: ` ${say(aboutBase)}` }),
    scalar(freshBase(session, areas, entries).text, false),
  );
  for (const { path, editor, snapshot, knownAs } of entries) {
    // A cell that could not be read would be written as empty, and applying the file would empty it.
    const incomplete = incompleteIn(snapshot.stored);
    if (incomplete.length > 0) throw new UnreadableRowsError(incomplete);
    const fields = fieldsInFile(snapshot);
    if (fields.length > 0) mapAt(root, path).commentBefore = ` ${clean(say(editor.title))}`;
    if (knownAs) mark(path, marks.name, knownAs, t('在别的服务器上按它来找', 'Another server finds it by this'));
    for (const [name, input] of fields) {
      const place = [...path, ...(input.path ?? [name])];
      const value = scalar(snapshot.texts[name] ?? '', Boolean(input.options));
      value.comment = ` ${clean(say(about(input)))}`;
      mapAt(root, place.slice(0, -1)).set(scalar(place.at(-1) ?? '', true), value);
    }
  }
  // An empty list is written too, so that a row that is added to it shows as one that the file lacks.
  for (const { path } of collections) mapAt(root, path);
  const document = new Document(root, { schema: 'failsafe' });
  document.commentBefore = heading.map((line) => ` ${say(line)}`).join('\n');
  return cleanJson(document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }));
}
