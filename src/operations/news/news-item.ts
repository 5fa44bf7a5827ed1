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
import { defineCreator, defineEditor, type Editor } from '../../engine/edit/editor.ts';
import { defineSwitch } from '../../engine/edit/switch.ts';
import { deletedMessages, doneMessages, editLabel } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { skipped } from '../../engine/write/plan.ts';
import { joined, type Text, t } from '../../text/phrase.ts';

export const titleLabel = t('标题', 'Title');
export const contentRequired = t('内容不能为空', 'The content is required');
export const yesOrNo = [option(true, 'yes', t('是', 'yes'), 'good'), option(false, 'no', t('否', 'no'), 'muted')];

interface NewsKind<Row, Values> extends Pick<Editor<Row, Values>, 'check'> {
  noun: string;
  name: Text;
  fields: Fields<Values>;
  /** The arguments of an `add`. */
  example: string;
  list(client: Client, page: PageRequest): Promise<Page<Row>>;
  add(client: Client, values: Values): Promise<boolean>;
  save(client: Client, fresh: Row, changes: Partial<Values>): Promise<boolean>;
  pin(client: Client, fresh: Row, on: boolean): Promise<boolean>;
  remove(client: Client, id: Id): Promise<boolean>;
}

/** What the two lists have in common: all but their columns, and an activity's banner. */
export function newsItems<Row extends { id: Id; title: string; is_top: boolean }, Values>(kind: NewsKind<Row, Values>) {
  const { noun, name, fields, check } = kind;
  const [zh, en] = [name.zh, name.en.toLowerCase()];
  const describe = ({ id, title }: Row) => ({ id, title: joined([name, id, title]) });
  const readerIn = (session: Session) => (page: PageRequest) => kind.list(session.api, page);
  const lookFor = (session: Session, id: Id) => findRow(readerIn(session), (row) => row.id === id);
  const find = async (session: Session, id: Id) => existing(await lookFor(session, id), joined([name, id]));

  const creator = defineCreator({
    action: `${noun}.add`,
    title: t(`新建${zh}`, `New ${en}`),
    list: (session) => allRows(readerIn(session)),
    fields,
    check,
    save: ({ api }, values) => kind.add(api, values),
    messages: doneMessages,
  });
  const editor = (row: Row) =>
    defineEditor<Row, Values>({
      action: `${noun}.set`,
      ...describe(row),
      read: (session) => find(session, row.id),
      fields,
      check,
      save: ({ api }, fresh, changes) => kind.save(api, fresh, changes),
      messages: doneMessages,
    });
  const pin = defineSwitch<Row>({
    action: `${noun}.pin`,
    label: t('置顶', 'Pin'),
    key: 't',
    verbs: stateVerbs('2', {
      pin: ['on', t(`把一条${zh}置顶`, `Pin an ${en} to the top`)],
      unpin: ['off', t(`取消一条${zh}的置顶`, `Unpin an ${en}`)],
    }),
    describe,
    find,
    isOn: (row) => row.is_top,
    save: ({ api }, fresh, on) => kind.pin(api, fresh, on),
  });
  const deleteLabel = t('删除', 'Delete');
  const deletion = defineAction<Row>({
    label: deleteLabel,
    key: 'd',
    verb: verb('delete <id>', t(`删除一条${zh}，不能恢复`, `Delete an ${en} for good`), '2'),
    on: 'row',
    plan: (session, rows) => ({
      action: `${noun}.delete`,
      title: deleteLabel,
      alwaysReadBack: true,
      changes: rows.map((row) => ({
        id: row.id,
        label: describe(row).title,
        recheck: async () => ((await lookFor(session, row.id)) ? undefined : skipped(t('已被删除', 'Already deleted'))),
        send: () => kind.remove(session.api, row.id),
        readBack: async () => ((await lookFor(session, row.id)) ? 'absent' : 'applied'),
      })),
      messages: deletedMessages,
    }),
  });

  const add = verb('add', t(`新建一条${zh}，玩家随即可见`, `Add an ${en}, which players then see`), kind.example);
  const set = verb('set <id>', t(`修改一条${zh}`, `Change an ${en}`), '2 --title 新标题');
  const editors: ListEditor<Row>[] = [
    { key: 'n', label: t('新建', 'New'), editor: creator, fields, verbs: [add] },
    { key: 'e', label: editLabel, editor, fields, verbs: [set] },
    pin.verbs,
  ];
  const list = {
    verb: verb('list', t(`列出所有${zh}`, `List every ${en}`), '--all --json'),
    filters: {},
    id: ({ id }: Row) => id,
    fetch: (session: Session, _filter: object, page: PageRequest) => readerIn(session)(page),
    editors,
    actions: [pin.flip, deletion],
  };
  return { list, describe, find };
}
