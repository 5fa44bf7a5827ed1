import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Range } from '../../domain/time.ts';
import type { Client } from '../http/client.ts';
import { success } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

/** A time that only decorates a chat: one that cannot be read must not cost the message. */
const timeIfAny = wire.ifReadable(wire.time);

export const contentTypes = { text: 1, image: 2 } as const;

export const spokenFields = {
  speakId: wire.id,
  name: wire.text,
  content: wire.text,
  contentType: wire.mapped(wire.maybe(wire.number), (type) => type ?? contentTypes.text),
  time: timeIfAny,
};

/** What a list of chats says about each. */
export const summaryFields = {
  name: wire.text,
  time: timeIfAny,
  content: wire.text,
  count: wire.mapped(wire.maybe(wire.number), (count) => Math.max(0, count ?? 0)),
};

export const chatPlayer = wire.row({ userId: wire.id, ...summaryFields });

export type ChatPlayer = wire.Parsed<typeof chatPlayer>;

const chatRecord = wire.row({
  userId: wire.maybe(wire.id),
  name: wire.text,
  qiShu: wire.text,
  lotteryId: wire.maybe(wire.id),
  playId: wire.maybe(wire.id),
  content: wire.text,
  time: wire.time,
});

export type ChatRecord = wire.Parsed<typeof chatRecord>;

export interface ChatRecordQuery {
  lottery: Id | undefined;
  play: Id | undefined;
  user: Id | undefined;
  period: Id | undefined;
  content: string | undefined;
  range: Range;
}

const chatRecordPage = wire.paged(chatRecord);

export const listChatRecords = (client: Client, query: ChatRecordQuery, page: PageRequest) =>
  client.get('/api/chat/chat-list/{pageindex}/{pagesize}', chatRecordPage, {
    page,
    query: {
      ...wire.rangeQuery(query.range),
      lotteryid: query.lottery,
      playid: query.play,
      userid: query.user,
      qishu: query.period,
      content: query.content,
    },
  });

export const insertPrivateChat = (client: Client, userid: Id, content: string) =>
  client.post('/api/chat/chat-private-insert', success, { query: { userid, content } });

export const insertPublicChat = (client: Client, lotteryid: Id, playid: Id, content: string) =>
  client.post('/api/chat/chat-public-insert', success, { query: { lotteryid, playid, content } });

/** Neither the body nor the reply is documented, so both pass through. */
export const listPrivateChat = (client: Client, body: unknown) =>
  client.get('/api/chat/private-list', wire.anything, { body });

export const listChatPlayers = (client: Client, date: Date) =>
  client.get('/api/chat/private-user-list', wire.listOf(chatPlayer), { query: { date } });
