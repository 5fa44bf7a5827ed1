// What announcements and activities have in common.

import type { Client } from '../../api/http/client.ts';
import type { Id } from '../../domain/ids.ts';
import { allRows, findRow, type Page, type PageRequest } from '../../domain/paging.ts';
import { defineAction } from '../../engine/declare/action.ts';
import { option } from '../../engine/declare/options.ts';
import { existing } from '../../engine/existing.ts';
import { deletedMessages } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { skipped } from '../../engine/write/plan.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';

export const titleLabel = t('标题', 'Title');
export const pinLabel = t('置顶', 'Pin');
export const contentRequired = t('内容不能为空', 'The content is required');
export const yesOrNo = [option(true, 'yes', t('是', 'yes'), 'good'), option(false, 'no', t('否', 'no'), 'muted')];

interface Kind<Row> {
  noun: string;
  name: Phrase;
  list(client: Client, page: PageRequest): Promise<Page<Row>>;
  remove(client: Client, id: Id): Promise<boolean>;
}

export function newsItems<Row extends { id: Id; title: string }>({ noun, name, list, remove }: Kind<Row>) {
  const describe = ({ id, title }: Row) => ({ id, title: joined([name, id, title]) });
  const lookFor = ({ api }: Session, id: Id) =>
    findRow(
      (page) => list(api, page),
      (row) => row.id === id,
    );
  const label = t('删除', 'Delete');
  return {
    describe,
    all: ({ api }: Session) => allRows((page) => list(api, page)),
    find: async (session: Session, id: Id) => existing(await lookFor(session, id), joined([name, id])),
    deletion: defineAction<Row>({
      label,
      key: 'd',
      on: 'row',
      plan: (session, rows) => ({
        action: `${noun}.delete`,
        title: label,
        alwaysLook: true,
        changes: rows.map((row) => ({
          id: row.id,
          label: describe(row).title,
          recheck: async () =>
            (await lookFor(session, row.id)) ? undefined : skipped(t('已被删除', 'Already deleted')),
          send: () => remove(session.api, row.id),
          look: async () => ((await lookFor(session, row.id)) ? 'absent' : 'applied'),
        })),
        messages: deletedMessages,
      }),
    }),
  };
}
