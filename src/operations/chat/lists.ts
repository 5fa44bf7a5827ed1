import { type ChatPlayer, type ChatRecord, listChatPlayers, listChatRecords } from '../../api/chat/chat.ts';

import { inPool } from '../../domain/pool.ts';
import { presets, splitByDay } from '../../domain/ranges.ts';
import { type Range, startOfDay } from '../../domain/time.ts';
import { asFarAsRead, isUnreadable, readable, type Slot } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, optional, playerFilter } from '../../engine/declare/fields.ts';
import { computed, defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { type Address, type Message, staffId } from '../../hub/chat.ts';
import { pageSize } from '../../state/chat/conversation.ts';
import { t } from '../../text/phrase.ts';
import { lotteries, plays } from '../settings/names.ts';
import { chatHub } from './hub.ts';
import { contentTypes } from './send.ts';

const labels = {
  user: t('用户ID', 'Player'),
  name: t('昵称', 'Nickname'),
  period: t('期号', 'Period'),
  game: t('游戏', 'Game'),
  play: t('玩法', 'Play'),
  content: t('内容', 'Content'),
  time: t('时间', 'Time'),
};

const chatRecord = columnsOf<ChatRecord>();

export const chatRecords = defineList({
  title: t('聊天记录', 'Chat records'),
  filters: {
    lottery: optional(field.named(labels.game, lotteries)),
    play: optional(field.named(labels.play, plays)),
    user: playerFilter(),
    period: optional(field.id(labels.period)),
    content: optional(field.text(labels.content)),
    range: field.range(),
  },
  columns: [
    chatRecord.id('userId', labels.user, { rank: 9 }),
    chatRecord.text('name', labels.name, { rank: 6 }),
    chatRecord.id('qiShu', labels.period, { rank: 3 }),
    chatRecord.choice('lotteryId', labels.game, lotteries),
    chatRecord.choice('playId', labels.play, plays, { rank: 4 }),
    chatRecord.text('content', labels.content, { rank: 9 }),
    chatRecord.time('time', labels.time, { rank: 7 }),
  ],
  fetch: ({ api }, filter, page) => listChatRecords(api, filter, page),
  player: ({ userId }) => (userId && userId !== staffId && userId !== '0' ? userId : undefined),
});

/** The server gives one day at a time. Each player has their latest row. */
async function playersIn({ api }: Session, { range }: { range: Range }): Promise<Slot<ChatPlayer>[]> {
  const days: Slot<ChatPlayer>[][] = [];
  await inPool(splitByDay(range).reverse().entries(), 4, async ([at, { day }]) => {
    days[at] = await asFarAsRead(listChatPlayers(api, startOfDay(day)));
  });
  const seen = new Set<string>();
  return days.flatMap((slots) => {
    const fresh = slots.filter((slot) => isUnreadable(slot) || !seen.has(slot.userId));
    for (const { userId } of readable(fresh)) seen.add(userId);
    return fresh;
  });
}

const player = columnsOf<ChatPlayer>();

export const chatPlayers = defineList({
  title: t('私聊过的玩家', 'Players in private chats'),
  filters: { range: field.range({ fallback: presets.today, daysAhead: 1, daysBack: 3660 }, { alias: 'date' }) },
  columns: [
    player.id('userId', labels.user),
    player.text('name', labels.name),
    player.number('count', t('未读', 'Unread')),
    player.time('time', labels.time),
    player.text('content', labels.content),
  ],
  fetch: computed(playersIn),
  player: ({ userId }) => userId,
});

const message = columnsOf<Message>();

export const messageColumns = [
  message.id('id', t('消息号', 'Message'), { rank: 1 }),
  message.time('time', labels.time),
  message.id('speakId', t('发言人ID', 'Speaker')),
  message.text('name', labels.name),
  message.choice(
    'contentType',
    t('类型', 'Type'),
    [option(contentTypes.text, 'text', t('文字', 'text')), option(contentTypes.image, 'image', t('图片', 'image'))],
    { rank: 2 },
  ),
  message.text('content', labels.content, { rank: 9 }),
];

/** The latest `limit` messages, oldest first. */
export async function readHistory(session: Session, address: Address, limit: number): Promise<Message[]> {
  const pages: Message[][] = [];
  let count = 0;
  for await (const older of chatHub(session).pagesBack(address, limit > pageSize ? 100 : pageSize)) {
    pages.unshift(older);
    count += older.length;
    if (count >= limit) break;
  }
  return pages.flat().slice(-limit);
}
