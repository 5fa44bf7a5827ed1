// Which journal entries can be taken back, and the editor that each is taken back through.

import { existing, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { findIn, type List } from '../../engine/declare/list.ts';
import type { RemoteOptions } from '../../engine/declare/options.ts';
import type { AnyEditor } from '../../engine/edit/editor.ts';
import { planReverse } from '../../engine/edit/undo.ts';
import type { Entry } from '../../engine/record/entries.ts';
import type { Session } from '../../engine/session.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { type Phrase, t, zh } from '../../text/phrase.ts';
import { activityList } from '../news/activities.ts';
import { announcementList } from '../news/announcements.ts';
import { userEditor, userList, userStateEditor } from '../players/users.ts';
import { groupOddsEditor } from '../settings/group-odds.ts';
import { groupGames, plays } from '../settings/names.ts';
import { payAccountList } from '../settings/pay-accounts.ts';
import { payTypeList } from '../settings/pay-types.ts';
import { playEditor } from '../settings/plays.ts';
import { robotSettingsEditor } from '../settings/robot-settings.ts';
import { robotList } from '../settings/robots.ts';
import { agentEditor, questionEditor } from '../settings/support.ts';
import { systemEditor } from '../settings/system.ts';
import { purposeEditor } from '../telegram/group-binding.ts';
import { joinMessageEditor } from '../telegram/group-texts.ts';
import { groupList } from '../telegram/groups.ts';
import { memberList } from '../telegram/members.ts';
import { adminList } from './admins.ts';

/** How to find an entry's record, and the editor of that record. */
interface Undoable<Row> {
  find(session: Session, id: Id): Row | Promise<Row>;
  editorOf(row: Row, action: string): AnyEditor;
}

const inList = <Row, Filter>(list: List<Row, Filter>, editorOf?: (row: Row) => AnyEditor): Undoable<Row> => ({
  find: (session, id) => findIn(session, list, id),
  editorOf(row, action) {
    if (editorOf) return editorOf(row);
    const editors = list.editors?.map(({ editor }) => (typeof editor === 'function' ? editor(row) : editor));
    return existing(
      editors?.find((editor) => editor.action === action),
      list.title,
    );
  },
});

const byId = (
  editorOf: (id: Id, name?: string) => AnyEditor,
  names?: RemoteOptions,
): Undoable<{ id: Id; name?: Phrase | undefined }> => ({
  find: async (session, id) => ({ id, name: (await names?.(session))?.find(({ value }) => value === id)?.label }),
  editorOf: ({ id, name }) => editorOf(id, name && zh(name)),
});

export const undoable = new Map<string, Undoable<unknown>>([
  ['plays.set', byId(playEditor, plays)],
  ['odds.set', byId(groupOddsEditor, groupGames)],
  ['system.set', byId(() => systemEditor)],
  ['pay-accounts.set', inList(payAccountList)],
  ['pay-accounts.type', inList(payTypeList)],
  ['support.set', byId(agentEditor)],
  ['support.set-question', byId((id) => questionEditor(id, { locks: false }))],
  ['robots.set', inList(robotList)],
  ['robots.configure', byId(() => robotSettingsEditor)],
  ['groups.set', inList(groupList)],
  ['groups.bind', inList(groupList)],
  ['groups.set-type', inList(groupList, purposeEditor)],
  ['groups.auto-message', inList(groupList)],
  ['groups.join-message', byId(() => joinMessageEditor)],
  ['members.state', inList(memberList)],
  ['announcements.set', inList(announcementList)],
  ['announcements.pin', inList(announcementList)],
  ['activities.set', inList(activityList)],
  ['activities.pin', inList(activityList)],
  ['activities.banner', inList(activityList)],
  ['admins.set', inList(adminList)],
  ['users.set', inList(userList, userEditor)],
  ['users.state', inList(userList, userStateEditor)],
]);

/** For an entry of a settings file, the action that would have made the same change by itself. */
export const editorActionOf = ({ undo, action }: Entry): string => undo?.editor ?? action;

const notAnEdit = t(
  '只有对设置的修改能撤销；添加、删除和其他操作不能',
  'Only an edit of settings can be undone; adding, deleting and other actions cannot',
);

/** Why an entry cannot be undone, as far as the journal alone tells. */
export function whyNoUndo(entry: Entry): Phrase | undefined {
  if (entry.amount || entry.probe) return t('涉及资金的操作不能撤销', 'Money has no undo');
  const outcome = entry.result?.outcome ?? 'unknown';
  if (!entry.edits || !undoable.has(editorActionOf(entry))) return notAnEdit;
  if (entry.moved) return undefined;
  if (outcome === 'unknown') return t('这一条结果不明，请先核实', 'Its outcome is unknown; resolve it first');
  return outcome === 'done'
    ? undefined
    : t('这一条没有改动任何内容，无需撤销', 'It changed nothing, so there is nothing to undo');
}

export async function planUndo(session: Session, entry: Entry): Promise<Plan> {
  const action = editorActionOf(entry);
  const [refusal, way] = [whyNoUndo(entry), undoable.get(action)];
  if (refusal || !way) throw new InputError(refusal ?? notAnEdit);
  return planReverse(session, way.editorOf(await way.find(session, entry.target ?? ''), action), entry);
}
