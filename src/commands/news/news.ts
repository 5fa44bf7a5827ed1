import { type Id, parseId } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import type { Fields } from '../../engine/declare/form.ts';
import type { List } from '../../engine/declare/list.ts';
import type { AnyEditor, AnyValues } from '../../engine/edit/editor.ts';
import type { Session } from '../../engine/session.ts';
import * as activity from '../../operations/news/activities.ts';
import * as announcement from '../../operations/news/announcements.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { byId, editCommand, switchCommands } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';
import { actionCommand } from '../kit/write.ts';

type EditorOf<Row> = (row: Row) => AnyEditor;

interface NewsNoun<Row> {
  list: List<Row>;
  find(session: Session, id: Id): Promise<Row>;
  deletion: Action<Row>;
  fields: Fields<AnyValues>;
  creator: AnyEditor;
  editor: EditorOf<Row>;
  example: string;
  /** Each has a verb for on and one for off. */
  flags: [Record<string, Phrase>, EditorOf<Row>][];
}

const newsNoun =
  <Row extends object>({ list, find, deletion, fields, creator, editor, example, flags }: NewsNoun<Row>): Define =>
  (parent, context) => {
    const verb = verbsOf(parent, context, 'list', 'pin 2');
    const found = (editorOf: EditorOf<Row>) => byId(async (id, session) => editorOf(await find(session, id)));
    listCommand(verb('list', t('列出', 'List them'), '--all --json'), context, list);
    editCommand(verb('add', t('新建', 'Add one'), example), context, { fields, isNew: true, editor: () => creator });
    editCommand(verb('set <id>', t('修改', 'Change one'), '2 --title 新标题'), context, {
      fields,
      editor: found(editor),
    });
    for (const [verbs, editorOf] of flags) switchCommands(verb, context, verbs, '2', found(editorOf));
    actionCommand(verb('delete <id>', t('删除', 'Delete one'), '2'), context, deletion, async (session, [id = '']) => [
      await find(session, parseId(id)),
    ]);
  };

const pinVerbs = { pin: t('置顶', 'Pin one to the top'), unpin: t('取消置顶', 'Unpin one') };

export const announcementsNoun = newsNoun({
  ...announcement.announcements,
  list: announcement.announcementList,
  fields: announcement.announcementFields,
  creator: announcement.announcementCreator,
  editor: announcement.announcementEditor,
  example: '--title 维护通知 --content-file notice.html',
  flags: [[pinVerbs, announcement.announcementPin.editor]],
});

export const activitiesNoun = newsNoun({
  ...activity.activities,
  list: activity.activityList,
  fields: activity.activityFields,
  creator: activity.activityCreator,
  editor: activity.activityEditor,
  example: '--title 周末活动 --image poster.png --jump on --content-file rules.html',
  flags: [
    [pinVerbs, activity.activityPin.editor],
    [
      { banner: t('设为轮播图', 'Show one as a banner'), unbanner: t('取消轮播图', 'Stop showing one as a banner') },
      activity.activityBanner.editor,
    ],
  ],
});
