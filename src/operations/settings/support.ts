import { withTypedChanges } from '../../api/http/saving.ts';
import {
  listQuestions,
  listServiceAccounts,
  type Question,
  type ServiceAccount,
  saveQuestion,
  saveServiceAccount,
} from '../../api/settings/support.ts';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { defineCreator, defineEditor } from '../../engine/edit/editor.ts';
import { input } from '../../engine/edit/inputs.ts';
import { existing } from '../../engine/existing.ts';
import { doneMessages, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';

const agentsTitle = t('在线客服', 'Online support');
const questionsTitle = t('自动回答问题', 'Automatic answers');

export const readAgents = ({ api }: Session) => listServiceAccounts(api);
export const readQuestions = ({ api }: Session) => listQuestions(api);

export const agentFields = {
  name: field.text(t('客服名称', 'Name'), { required: nameRequired }),
  description: field.text(t('描述', 'Description')),
  head: input.image(t('头像', 'Avatar'), { flag: 'avatar' }),
  state: input.switch(t('状态', 'State')),
};

export function agentEditor(id: Id) {
  const title = joined([agentsTitle, id]);
  return defineEditor({
    action: 'support.set',
    title,
    id,
    messages: doneMessages,
    read: async (session) =>
      existing(
        (await readAgents(session)).find((agent) => agent.id === id),
        title,
      ),
    fields: agentFields,
    save: ({ api }, fresh, changes) => saveServiceAccount(api, withTypedChanges(fresh.wire, changes)),
  });
}

export const agentCreator = defineCreator({
  action: 'support.add',
  title: t('添加在线客服', 'Add a support account'),
  messages: doneMessages,
  list: readAgents,
  fields: agentFields,
  // The count plus one, unless a gap would make that a number already in use.
  save: ({ api }, values, agents) =>
    saveServiceAccount(api, { ...values, type: Math.max(agents.length, ...agents.map(({ type }) => type)) + 1 }),
});

export const questionFields = {
  question: field.text(t('问题', 'Question'), { required: t('请输入问题', 'Enter the question') }),
  reply: input.lines(t('回答', 'Answer'), { required: t('请输入回答', 'Enter the answer') }),
  state: input.switch(t('显示', 'Shown')),
};

export const lockedWhileShown = t(
  '显示中的问答不能修改，请先关闭',
  'A question that is shown is locked; turn it off first',
);

/** A settings file has no lock: it could not otherwise restore a question that is shown. */
export function questionEditor(id: Id, { locks = true } = {}) {
  const title = joined([t('问答', 'Question'), id]);
  return defineEditor({
    action: 'support.set-question',
    title,
    id,
    messages: doneMessages,
    read: async (session) =>
      existing(
        (await readQuestions(session)).find((question) => question.id === id),
        title,
      ),
    fields: questionFields,
    check({ state }, changes) {
      if (locks && state && !('state' in changes)) throw new InputError(lockedWhileShown, Object.keys(changes)[0]);
    },
    save: ({ api }, fresh, changes) => saveQuestion(api, withTypedChanges(fresh.wire, changes)),
  });
}

export const questionCreator = defineCreator({
  action: 'support.add-question',
  title: t('添加问答', 'Add a question'),
  messages: doneMessages,
  list: readQuestions,
  fields: questionFields,
  save: ({ api }, values) => saveQuestion(api, values),
});

const agent = columnsOf<ServiceAccount>();

export const agentList = defineList({
  title: agentsTitle,
  filters: {},
  columns: [
    agent.id('id', t('编号', 'No.')),
    agent.choice('state', agentFields.state.label, onOff, { rank: 9 }),
    agent.text('name', agentFields.name.label, { rank: 8 }),
    agent.text('description', agentFields.description.label),
    agent.text('head', agentFields.head.label, { rank: 2 }),
    agent.number('type', t('序号', 'Sequence'), { only: 'detail' }),
  ],
  id: ({ id, type }) => id ?? `#${type}`,
  fetch: async (session, _filter, page) => pageOf(await readAgents(session), page),
});

const question = columnsOf<Question>();

export const questionList = defineList({
  title: questionsTitle,
  filters: {},
  columns: [
    question.id('id', t('编号', 'No.')),
    question.choice('state', t('状态', 'State'), [
      option(true, 'on', t('显示', 'shown'), 'good'),
      option(false, 'off', t('关闭', 'off'), 'muted'),
    ]),
    question.text('question', questionFields.question.label, { rank: 8 }),
    question.text('reply', questionFields.reply.label),
  ],
  id: ({ id, question }) => id ?? question,
  fetch: async (session, _filter, page) => pageOf(await readQuestions(session), page),
});
