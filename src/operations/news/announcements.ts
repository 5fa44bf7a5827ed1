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
import { t } from '../../text/phrase.ts';
import { contentRequired, newsItems, titleLabel, yesOrNo } from './news-item.ts';

const announcementFields = {
  title: field.text(titleLabel, { required: t('标题不能为空', 'The title is required'), maxLength: 200 }),
  content: field.rich(t('内容', 'Content'), { required: contentRequired }),
};

const announcements = newsItems({
  noun: 'announcements',
  name: t('公告', 'Announcement'),
  fields: announcementFields,
  example: '--title 维护通知 --content-file notice.html',
  list: listAnnouncements,
  add: addAnnouncement,
  save: saveAnnouncement,
  pin: pinAnnouncement,
  remove: deleteAnnouncement,
});

const column = columnsOf<Announcement>();

export const announcementList = defineList<Announcement, object>({
  ...announcements.list,
  title: t('发布公告', 'Announcements'),
  pageSize: 10,
  columns: [
    column.id('id', t('编号', 'No.')),
    column.text('title', titleLabel, { rank: 9 }),
    column.choice('is_top', t('置顶', 'Pinned'), yesOrNo, { rank: 8 }),
    column.time('create_time', t('发布时间', 'Published')),
    column.text('url', t('链接', 'Link'), { only: 'detail' }),
    column.text('content', announcementFields.content.label, { only: 'detail' }),
  ],
  preview: { html: 'content' },
});
