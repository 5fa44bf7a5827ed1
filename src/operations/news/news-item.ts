// What announcements and activities have in common.

import type { Client } from '../../api/http/client.ts';
import { existing } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { allRows, findRow, type Page, type PageRequest } from '../../domain/paging.ts';
import { defineAction } from '../../engine/declare/action.ts';
import type { Fields } from '../../engine/declare/form.ts';
import type { ListEditor } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import type { AnyEditor, AnyValues } from '../../engine/edit/editor.ts';
import { deletedMessages, editLabel } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { skipped } from '../../engine/write/plan.ts';
import { joined, type Text, t } from '../../text/phrase.ts';

export const titleLabel = t('标题', 'Title');
export const pinLabel = t('置顶', 'Pin');
export const contentRequired = t('内容不能为空', 'The content is required');
export const yesOrNo = [option(true, 'yes', t('是', 'yes'), 'good'), option(false, 'no', t('否', 'no'), 'muted')];

export const listVerb = ({ zh, en }: Text) => verb('list', t(`列出所有${zh}`, `List every ${en}`), '--all --json');

export const pinVerbs = ({ zh, en }: Text) =>
  stateVerbs('2', {
    pin: ['on', t(`把一条${zh}置顶`, `Pin an ${en} to the top`)],
    unpin: ['off', t(`取消一条${zh}的置顶`, `Unpin an ${en}`)],
  });

export const newsEditors = <Row>(
  { zh, en }: Text,
  fields: Fields<AnyValues>,
  creator: AnyEditor,
  editor: (row: Row) => AnyEditor,
  example: string,
): ListEditor<Row>[] => [
  {
    key: 'n',
    label: t('新建', 'New'),
    editor: creator,
    fields,
    verbs: [verb('add', t(`新建一条${zh}，玩家随即可见`, `Add an ${en}, which players then see`), example)],
  },
  {
    key: 'e',
    label: editLabel,
    editor,
    fields,
    verbs: [verb('set <id>', t(`修改一条${zh}`, `Change an ${en}`), '2 --title 新标题')],
  },
];

interface Kind<Row> {
  noun: string;
  name: Text;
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
      verb: verb('delete <id>', t(`删除一条${name.zh}，不能恢复`, `Delete an ${name.en.toLowerCase()} for good`), '2'),
      on: 'row',
      plan: (session, rows) => ({
        action: `${noun}.delete`,
        title: label,
        alwaysReadBack: true,
        changes: rows.map((row) => ({
          id: row.id,
          label: describe(row).title,
          recheck: async () =>
            (await lookFor(session, row.id)) ? undefined : skipped(t('已被删除', 'Already deleted')),
          send: () => remove(session.api, row.id),
          readBack: async () => ((await lookFor(session, row.id)) ? 'absent' : 'applied'),
        })),
        messages: deletedMessages,
      }),
    }),
  };
}
