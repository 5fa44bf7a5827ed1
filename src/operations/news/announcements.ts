import {
  type Announcement,
  addAnnouncement,
  deleteAnnouncement,
  listAnnouncements,
  pinAnnouncement,
  saveAnnouncement,
} from '../../api/news/news.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { defineCreator, defineEditor } from '../../engine/edit/editor.ts';
import { defineSwitch } from '../../engine/edit/switch.ts';
import { doneMessages } from '../../engine/messages.ts';
import { t } from '../../text/phrase.ts';
import {
  contentRequired,
  listVerb,
  newsEditors,
  newsItems,
  pinLabel,
  pinVerbs,
  titleLabel,
  yesOrNo,
} from './news-item.ts';

const kind = t('公告', 'announcement');

const announcements = newsItems({
  noun: 'announcements',
  name: t('公告', 'Announcement'),
  list: listAnnouncements,
  remove: deleteAnnouncement,
});

const announcementFields = {
  title: field.text(titleLabel, { required: t('标题不能为空', 'The title is required'), maxLength: 200 }),
  content: field.rich(t('内容', 'Content'), { required: contentRequired }),
};

const announcementCreator = defineCreator({
  action: 'announcements.add',
  title: t('新建公告', 'New announcement'),
  list: announcements.all,
  fields: announcementFields,
  save: ({ api }, values) => addAnnouncement(api, values),
  messages: doneMessages,
});

const announcementEditor = (row: Announcement) =>
  defineEditor({
    action: 'announcements.set',
    ...announcements.describe(row),
    read: (session) => announcements.find(session, row.id),
    fields: announcementFields,
    save: ({ api }, fresh, changes) => saveAnnouncement(api, fresh, changes),
    messages: doneMessages,
  });

const announcementPin = defineSwitch<Announcement>({
  ...announcements,
  action: 'announcements.pin',
  label: pinLabel,
  key: 't',
  verbs: pinVerbs(kind),
  isOn: (row) => row.is_top,
  save: ({ api }, fresh, on) => pinAnnouncement(api, fresh, on),
});

const column = columnsOf<Announcement>();

export const announcementList = defineList({
  title: t('发布公告', 'Announcements'),
  verb: listVerb(kind),
  filters: {},
  pageSize: 10,
  columns: [
    column.id('id', t('编号', 'No.')),
    column.text('title', titleLabel, { rank: 9 }),
    column.choice('is_top', t('置顶', 'Pinned'), yesOrNo, { rank: 8 }),
    column.time('create_time', t('发布时间', 'Published')),
    column.text('url', t('链接', 'Link'), { only: 'detail' }),
    column.text('content', announcementFields.content.label, { only: 'detail' }),
  ],
  id: ({ id }) => id,
  fetch: ({ api }, _filter, page) => listAnnouncements(api, page),
  editors: [
    ...newsEditors(
      kind,
      announcementFields,
      announcementCreator,
      announcementEditor,
      '--title 维护通知 --content-file notice.html',
    ),
    announcementPin.verbs,
  ],
  preview: { html: 'content' },
  actions: [announcementPin.flip, announcements.deletion],
});
