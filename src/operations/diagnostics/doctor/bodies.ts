// The bodies that our saves really have. Many send a row back whole, so the editors are run on the server's own rows,
// in a session that can send nothing.
import { callMadeBy, type KnownCall } from '../../../api/diagnostics/catalogue/index.ts';
import { placeholders } from '../../../api/diagnostics/catalogue/sample.ts';
import type { Client } from '../../../api/http/client.ts';
import { isForm } from '../../../api/http/undici.ts';
import { isPlainObject } from '../../../domain/json.ts';
import { firstPage } from '../../../domain/paging.ts';
import type { Field } from '../../../engine/declare/fields.ts';
import { fieldEntries, parseForm } from '../../../engine/declare/form.ts';
import type { List } from '../../../engine/declare/list.ts';
import { parsedOrNot } from '../../../engine/edit/changes.ts';
import { type AnyEditor, readSnapshot, textsOf } from '../../../engine/edit/editor.ts';
import { Session } from '../../../engine/session.ts';
import { activityList } from '../../news/activities.ts';
import { announcementList } from '../../news/announcements.ts';
import { groupOddsEditor, groupOddsList } from '../../settings/group-odds.ts';
import { payAccountList } from '../../settings/pay-accounts.ts';
import { payTypeList } from '../../settings/pay-types.ts';
import { playEditor, playList } from '../../settings/plays.ts';
import { robotSettingsEditor } from '../../settings/robot-settings.ts';
import { agentList, questionList } from '../../settings/support.ts';
import { systemEditor } from '../../settings/system.ts';
import { adminList } from '../../team/admins.ts';
import { groupList } from '../../telegram/groups.ts';
import { orNothing } from './finding.ts';

export interface BuiltCall extends KnownCall {
  /** Every field that some use of the call sends, before any pairing. */
  body: unknown;
  /** In lower case: the names that are ours. Any other only goes back as the server sent it. */
  ownNames: Set<string>;
  /** It sends a row back whole, and the server has none to try it on. */
  lacksRow: boolean;
}

export const isBlank = (value: unknown): boolean => !value || value === '0';

/** One value with the fields of all of these. A list has one item. */
export function overlaid(values: readonly unknown[]): unknown {
  const value = values.find((each) => !isBlank(each)) ?? values.find((each) => each != null) ?? values[0];
  if (Array.isArray(value)) return [overlaid(values.filter(Array.isArray).flat())];
  if (!isPlainObject(value)) return value;
  const objects = values.filter(isPlainObject);
  const names = new Set(objects.flatMap(Object.keys));
  return Object.fromEntries([...names].map((name) => [name, overlaid(objects.map((each) => each[name]))]));
}

const namesIn = (body: unknown): string[] =>
  [body]
    .flat()
    .flatMap((item) =>
      isPlainObject(item) ? Object.entries(item).flatMap(([name, part]) => [name, ...namesIn(part)]) : [],
    );

async function editorsIn(session: Session): Promise<AnyEditor[]> {
  async function of<Row, Filter>(list: List<Row, Filter>, editorOf?: (row: Row) => AnyEditor): Promise<AnyEditor[]> {
    const filter = parseForm({ fields: list.filters }, {}, session.now());
    const [row] = (await orNothing(list.fetch(session, filter, firstPage)))?.rows ?? [];
    const editors = editorOf ? [editorOf] : (list.editors ?? []).map(({ editor }) => editor);
    return row ? editors.map((editor) => (typeof editor === 'function' ? editor(row) : editor)) : [];
  }
  const lists = [
    payAccountList,
    payTypeList,
    agentList,
    questionList,
    announcementList,
    activityList,
    adminList,
    groupList,
  ];
  const found = await Promise.all([
    of(playList, ({ id }) => playEditor(id)),
    of(groupOddsList, ({ OLotteryId }) => groupOddsEditor(OLotteryId)),
    ...lists.map((list) => of(list as List<unknown, unknown>)),
  ]);
  return [systemEditor, robotSettingsEditor, ...found.flat()];
}

/** What each part would send if all its fields were set to what they hold. */
async function savesOf(session: Session, editor: AnyEditor) {
  const { stored, fields, texts } = await readSnapshot(session, editor);
  const [sibling] = editor.siblings?.(stored) ?? [];
  const held = sibling ? textsOf(fields, sibling) : texts;
  const textFor = (name: string, { kind }: Field<unknown>) =>
    kind === 'secret' ? 'sample-secret' : (held[name] ?? '');
  const values = fieldEntries(fields)
    .map(([name, input]) => [name, parsedOrNot(input, textFor(name, input), session.now())] as const)
    .filter(([, value]) => value !== undefined);
  const saves = editor.parts.map(async (part) => {
    const own = values.filter(([name]) => editor.parts.find(({ takes }) => takes?.(name) ?? true) === part);
    const save = (api: Client) =>
      part.save(Object.create(session, { api: { value: api } }), stored, Object.fromEntries(own));
    const made = own.length > 0 && (await orNothing(callMadeBy(session.api, save, placeholders(session.now()))));
    return made ? [{ ...made, names: own.map(([name]) => name.replace(/.*\//, '')) }] : [];
  });
  return (await Promise.all(saves)).flat();
}

const sendsRow = /(updateing(-play.*|-robot-set)?|-info-update|-update-state|-in-state|Odds\/Save|SetAutoMes\w+)$/;

/** An announcement's texts go under two names each, of which the server needs one. */
const isSpare = ({ path }: KnownCall, name: string) => path.includes('agent-notice') && /^(title|content)$/.test(name);

export async function withBodies(
  session: Session,
  client: Client,
  entries: readonly KnownCall[],
): Promise<BuiltCall[]> {
  const idle = new Session(session.name, session.profile, { ...session.options, readOnly: true });
  Object.assign(idle.api.options, { ...client.options, readOnly: true });
  const editors = await editorsIn(idle);
  const saves = (await Promise.all(editors.map((editor) => orNothing(savesOf(idle, editor))))).flatMap(
    (made) => made ?? [],
  );
  return entries.map((entry) => {
    const sample = isForm(entry.call.body) ? Object.fromEntries(entry.call.body) : entry.call.body;
    const real = saves.filter(({ path, isWrite }) => isWrite && path === entry.path);
    const ownNames = [...namesIn(sample), ...real.flatMap(({ names }) => names)];
    return {
      ...entry,
      body: overlaid(real.length > 0 ? real.map(({ call }) => call.body) : [sample]),
      ownNames: new Set(ownNames.filter((name) => !isSpare(entry, name)).map((name) => name.toLowerCase())),
      lacksRow: real.length === 0 && sendsRow.test(entry.path) && !entry.path.includes('/member/'),
    };
  });
}
