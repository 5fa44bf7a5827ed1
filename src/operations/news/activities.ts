import {
  type Activity,
  type ActivityChanges,
  deleteActivity,
  flagBanner,
  listActivities,
  saveActivity,
} from '../../api/news/news.ts';
import { InputError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { choiceCell, columnsOf } from '../../engine/declare/columns.ts';
import { field, namedOrNone } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { stateVerbs } from '../../engine/declare/verb.ts';
import { defineSwitch } from '../../engine/edit/switch.ts';
import { nameRequired } from '../../engine/messages.ts';
import { t } from '../../text/phrase.ts';
import { gameTypes } from '../settings/names.ts';
import { contentRequired, newsItems, titleLabel, yesOrNo } from './news-item.ts';

const allGames = t('所有游戏', 'all games');

const activityFields = {
  title: field.text(titleLabel, { required: nameRequired, hint: t('请输入标题', 'enter a title'), maxLength: 200 }),
  gameType: namedOrNone(t('游戏类型', 'Game type'), gameTypes, parseId, { hint: allGames }),
  url: field.image(t('活动图片', 'Picture'), { flag: 'image' }),
  contentFlag: field.switch(t('跳转', 'Opens a page'), { flag: 'jump' }),
  content: field.rich(t('跳转内容', 'Page content'), { when: (draft) => draft.contentFlag === 'on' }),
};

const filledContent = field.rich('', { required: contentRequired });

function check({ contentFlag, content = '' }: { contentFlag?: boolean; content?: string }, changes: object): void {
  if (!contentFlag || !('contentFlag' in changes || 'content' in changes)) return;
  try {
    filledContent.parse(content, new Date());
  } catch {
    throw new InputError(contentRequired, 'content');
  }
}

const activities = newsItems<Activity, Omit<Required<ActivityChanges>, 'is_top'>>({
  noun: 'activities',
  name: t('活动', 'Activity'),
  fields: activityFields,
  check,
  example: '--title 周末活动 --image poster.png --jump on --content-file rules.html',
  list: listActivities,
  add: (api, values) => saveActivity(api, undefined, values),
  save: saveActivity,
  pin: (api, fresh, on) => saveActivity(api, fresh, { is_top: on }),
  remove: deleteActivity,
});

const bannerLabel = t('轮播图', 'Banner');

const activityBanner = defineSwitch<Activity>({
  action: 'activities.banner',
  label: bannerLabel,
  key: 'b',
  verbs: stateVerbs('2', {
    banner: ['on', t('把一条活动设为轮播图', 'Make an activity a banner')],
    unbanner: ['off', t('把一条活动撤下轮播图', 'Take an activity off the banners')],
  }),
  describe: activities.describe,
  find: activities.find,
  isOn: (row) => row.isBanner,
  save: ({ api }, { id }, on) => flagBanner(api, id, on),
});

const column = columnsOf<Activity>();

export const activityList = defineList<Activity, object>({
  ...activities.list,
  title: t('活动设置', 'Activities'),
  columns: [
    column.id('id', t('编号', 'No.'), { rank: 6 }),
    column.text('title', titleLabel, { rank: 9 }),
    column.choice('gameType', activityFields.gameType.label, gameTypes, {
      cell: ({ gameType }, { optionsOf }) =>
        gameType ? choiceCell(gameType, gameTypes, optionsOf) : { text: allGames },
    }),
    column.choice('contentFlag', activityFields.contentFlag.label, yesOrNo),
    column.choice('isBanner', bannerLabel, yesOrNo, { rank: 8 }),
    column.choice('is_top', t('置顶', 'Pinned'), yesOrNo, { rank: 8 }),
    column.time('upTime', t('更新时间', 'Changed'), { rank: 2 }),
    column.number('type', t('类型', 'Type'), { only: 'detail' }),
    column.text('url', activityFields.url.label, { only: 'detail' }),
    column.text('content', activityFields.content.label, { only: 'detail' }),
  ],
  preview: { html: 'content', image: ({ url }) => url },
  editors: [...activities.list.editors, activityBanner.verbs],
  actions: [activityBanner.flip, ...activities.list.actions],
});
