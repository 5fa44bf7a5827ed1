// Announcements and activities.
import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import { idOrNone } from '../http/legacy.ts';
import { accepted, typedLike, withTypedChanges } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

/** The title and content are sent as `key` and `value`, and may be listed under either pair of names. */
const announcement = wire.mapped(
  wire.editableRow({
    id: wire.id,
    title: wire.text,
    key: wire.text,
    content: wire.text,
    value: wire.text,
    create_time: wire.time,
    is_top: wire.offUnlessSet,
    url: wire.text,
  }),
  ({ key, value, title, content, ...rest }) => ({ ...rest, title: title || key, content: content || value }),
);

export type Announcement = wire.Parsed<typeof announcement>;
export type AnnouncementText = Pick<Announcement, 'title' | 'content'>;

export const listAnnouncements = (client: Client, page: PageRequest) =>
  client.get('/api/agent-notice/list/{pageindex}/{pagesize}', wire.paged(announcement), { page });

export const addAnnouncement = (client: Client, { title, content }: AnnouncementText) =>
  client.post('/api/agent-notice', accepted, { body: { id: 0, key: title, value: content } });

export function saveAnnouncement(client: Client, stored: Announcement, changes: Partial<AnnouncementText>) {
  const { title, content } = { ...stored, ...changes };
  const body = wire.withChanges(stored.wire, { ...changes, key: title, value: content });
  return client.post('/api/agent-notice/updateing', accepted, { body });
}

export const pinAnnouncement = (client: Client, stored: Announcement, pinned: boolean) =>
  client.post('/api/agent-notice/top1', accepted, {
    body: { id: wire.idNumber(stored.id), status: typedLike(wire.fieldOf(stored.wire, 'is_top'), pinned) },
  });

export const deleteAnnouncement = (client: Client, id: Id) =>
  client.post('/api/agent-notice/deleteing', accepted, { query: { id } });

const activity = wire.mapped(
  wire.editableRow({
    id: wire.id,
    title: wire.text,
    content: wire.text,
    type: wire.maybe(wire.number),
    contentFlag: wire.maybe(wire.flag),
    url: wire.text,
    gameType: idOrNone,
    isBanner: wire.offUnlessSet,
    upTime: wire.time,
    is_top: wire.offUnlessSet,
  }),
  // The list need not have the switch: one with somewhere to jump to then counts as on.
  (row) => ({ ...row, contentFlag: row.contentFlag ?? row.content !== '' }),
);

export type Activity = wire.Parsed<typeof activity>;
export type ActivityChanges = Partial<
  Pick<Activity, 'title' | 'content' | 'contentFlag' | 'url' | 'gameType' | 'is_top'>
>;

export const listActivities = (client: Client, page: PageRequest) =>
  client.get('/api/agent-activity/list/{pageindex}/{pagesize}', wire.paged(activity), { page });

const blankActivity = { id: 0, type: 2, url: '', gameType: 0 };

/** Without `stored`, the activity is new. */
export function saveActivity(client: Client, stored: Activity | undefined, { gameType, ...changes }: ActivityChanges) {
  const body = withTypedChanges(stored?.wire ?? blankActivity, {
    // Left out, it would bind as off.
    contentFlag: stored?.contentFlag ?? false,
    ...changes,
    ...(gameType !== undefined && { gameType: wire.idNumber(gameType || '0') }),
  });
  return client.post('/api/agent-activity/updateing', accepted, { body });
}

export const flagBanner = (client: Client, id: Id, isbanner: boolean) =>
  client.post('/api/agent-activity/is-banner', accepted, { query: { id, isbanner } });

export const deleteActivity = (client: Client, id: Id) =>
  client.post('/api/agent-activity/deleteing', accepted, { query: { id } });
