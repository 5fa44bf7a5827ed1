// Which journal entries can be taken back, and the editor that each is taken back through.

import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { findIn, type List } from '../../engine/declare/list.ts';
import type { RemoteOptions } from '../../engine/declare/options.ts';
import type { AnyEditor } from '../../engine/edit/editor.ts';
import { planReverse } from '../../engine/edit/undo.ts';
import { existing } from '../../engine/existing.ts';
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

type FindEditor = (session: Session, id: Id, action: string) => AnyEditor | Promise<AnyEditor>;

const inList =
  <Row, Filter>(list: List<Row, Filter>): FindEditor =>
  async (session, id, action) => {
    const row = await findIn(session, list, id);
    const editors = list.editors?.map(({ editor }) => (typeof editor === 'function' ? editor(row) : editor));
    return existing(
      editors?.find((editor) => editor.action === action),
      list.title,
    );
  };

const named =
  (names: RemoteOptions, editorOf: (id: Id, name?: string) => AnyEditor): FindEditor =>
  async (session, id) => {
    const name = (await names(session)).find(({ value }) => value === id)?.label;
    return editorOf(id, name && zh(name));
  };

const editors = new Map<string, FindEditor>([
  ['plays.set', named(plays, playEditor)],
  ['odds.set', named(groupGames, groupOddsEditor)],
  ['system.set', () => systemEditor],
  ['pay-accounts.set', inList(payAccountList)],
  ['pay-accounts.type', inList(payTypeList)],
  ['support.set', (_session, id) => agentEditor(id)],
  ['support.set-question', (_session, id) => questionEditor(id, { locks: false })],
  ['robots.set', inList(robotList)],
  ['robots.configure', () => robotSettingsEditor],
  ['groups.set', inList(groupList)],
  ['groups.bind', inList(groupList)],
  ['groups.set-type', async (session, id) => purposeEditor(await findIn(session, groupList, id))],
  ['groups.auto-message', inList(groupList)],
  ['groups.join-message', () => joinMessageEditor],
  ['members.state', inList(memberList)],
  ['announcements.set', inList(announcementList)],
  ['announcements.pin', inList(announcementList)],
  ['activities.set', inList(activityList)],
  ['activities.pin', inList(activityList)],
  ['activities.banner', inList(activityList)],
  ['admins.set', inList(adminList)],
  ['users.set', async (session, id) => userEditor(await findIn(session, userList, id))],
  ['users.state', async (session, id) => userStateEditor(await findIn(session, userList, id))],
]);

/** An entry of a settings file that is older, or adds a row, tells its record only by how its label begins. */
const olderFileLabels = Object.entries({
  玩法: 'plays.set',
  赔率设置: 'odds.set',
  系统设置: 'system.set',
  收款账号: 'pay-accounts.set',
  添加收款账号: 'pay-accounts.add',
  支付类型: 'pay-accounts.type',
  在线客服: 'support.set',
  问答: 'support.set-question',
  机器人配置: 'robots.configure',
});

export function editorActionOf({ undo, action, label }: Entry): string {
  if (undo || action !== 'settings.apply') return undo?.editor ?? action;
  return olderFileLabels.find(([start]) => zh(label).startsWith(start))?.[1] ?? action;
}

const notAnEdit = t(
  '只有对设置的修改能撤销；添加、删除和其他操作不能',
  'Only an edit of settings can be undone; adding, deleting and other actions cannot',
);

/** Why an entry cannot be undone, as far as the journal alone tells. */
export function whyNoUndo(entry: Entry): Phrase | undefined {
  if (entry.amount || entry.probe) return t('涉及资金的操作不能撤销', 'Money has no undo');
  const outcome = entry.result?.outcome ?? 'unknown';
  if (!entry.edits || !editors.has(editorActionOf(entry))) return notAnEdit;
  if (outcome === 'unknown') return t('这一条结果不明，请先核实', 'Its outcome is unknown; resolve it first');
  return outcome === 'done'
    ? undefined
    : t('这一条没有改动任何内容，无需撤销', 'It changed nothing, so there is nothing to undo');
}

export async function planUndo(session: Session, entry: Entry): Promise<Plan> {
  const action = editorActionOf(entry);
  const [refusal, findEditor] = [whyNoUndo(entry), editors.get(action)];
  if (refusal || !findEditor) throw new InputError(refusal ?? notAnEdit);
  return planReverse(session, await findEditor(session, entry.target ?? '', action), entry);
}
