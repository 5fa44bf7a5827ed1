import { withTypedChanges } from '../../api/http/saving.ts';
import {
  listQuestions,
  listServiceAccounts,
  type Question,
  type ServiceAccount,
  saveQuestion,
  saveServiceAccount,
} from '../../api/settings/support.ts';
import { existing, InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { asFarAsRead, findAmong } from '../../domain/unreadable.ts';
import type { Action } from '../../engine/declare/action.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { option } from '../../engine/declare/options.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { type AnyEditor, defineCreator, defineEditor } from '../../engine/edit/editor.ts';
import { flipAction } from '../../engine/edit/switch.ts';
import { doneMessages, editLabel, nameRequired } from '../../engine/messages.ts';
import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';

const agentsTitle = t('在线客服', 'Online support');
const questionsTitle = t('自动回答问题', 'Automatic answers');

export const readAgents = ({ api }: Session) => listServiceAccounts(api);
export const readQuestions = ({ api }: Session) => listQuestions(api);

const agentFields = {
  name: field.text(t('客服名称', 'Name'), { required: nameRequired }),
  description: field.text(t('描述', 'Description')),
  head: field.image(t('头像', 'Avatar'), { flag: 'avatar' }),
  state: field.switch(t('状态', 'State')),
};

export function agentEditor(id: Id) {
  const title = joined([agentsTitle, id]);
  return defineEditor({
    action: 'support.set',
    title,
    id,
    messages: doneMessages,
    read: async (session) => existing(await findAmong(readAgents(session), (agent) => agent.id === id), title),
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

const questionFields = {
  question: field.text(t('问题', 'Question'), { required: t('请输入问题', 'Enter the question') }),
  reply: field.lines(t('回答', 'Answer'), { required: t('请输入回答', 'Enter the answer') }),
  state: field.switch(t('显示', 'Shown')),
};

const lockedWhileShown = t('显示中的问答不能修改，请先关闭', 'A question that is shown is locked; turn it off first');

/** A settings file has no lock: it could not otherwise restore a question that is shown. */
export function questionEditor(id: Id, { locks = true } = {}) {
  const title = joined([t('问答', 'Question'), id]);
  return defineEditor({
    action: 'support.set-question',
    title,
    id,
    messages: doneMessages,
    read: async (session) => existing(await findAmong(readQuestions(session), (question) => question.id === id), title),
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
  list: (session) => asFarAsRead(readQuestions(session)),
  fields: questionFields,
  save: ({ api }, values) => saveQuestion(api, values),
});

const addLabel = t('添加', 'Add');

/** Its key is its confirmation, as on the web client's switch. */
const flip = <Row extends { state: boolean }>(editor: (row: Row) => AnyEditor): Action<Row> => ({
  ...flipAction({ label: t('开/关', 'On/off'), key: 't' }, editor, ({ state }) => state),
  otherKey: 'space',
  unasked: true,
});

const editAgent = ({ id }: ServiceAccount) => agentEditor(id);
const editQuestion = ({ id }: Question) => questionEditor(id);

const agent = columnsOf<ServiceAccount>();

export const agentList = defineList({
  title: agentsTitle,
  verb: verb('list', t('列出在线客服', 'List the support accounts')),
  filters: {},
  columns: [
    agent.id('id', t('编号', 'No.')),
    agent.choice('state', agentFields.state.label, onOff, { rank: 9 }),
    agent.text('name', agentFields.name.label, { rank: 8 }),
    agent.text('description', agentFields.description.label),
    agent.text('head', agentFields.head.label, { rank: 2 }),
    agent.number('type', t('序号', 'Sequence'), { only: 'detail' }),
  ],
  id: ({ id }) => id,
  fetch: async (session, _filter, page) => pageOf(await asFarAsRead(readAgents(session)), page),
  actions: [flip(editAgent)],
  editors: [
    {
      key: 'e',
      label: editLabel,
      editor: editAgent,
      fields: agentFields,
      verbs: [
        verb('set <id>', t('修改在线客服', 'Change a support account'), '1 --name 值班客服'),
        ...stateVerbs('3', {
          enable: ['on', t('开启在线客服', 'Turn a support account on')],
          disable: ['off', t('关闭在线客服', 'Turn a support account off')],
        }),
      ],
    },
    {
      key: 'n',
      label: addLabel,
      editor: agentCreator,
      fields: agentFields,
      verbs: [verb('add', agentCreator.title, '--name 早班客服 --avatar head.png')],
    },
  ],
  preview: { image: ({ head }) => head },
});

const question = columnsOf<Question>();

export const questionList = defineList({
  title: questionsTitle,
  verb: verb('questions', t('列出自动问答', 'List the automatic answers')),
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
  id: ({ id }) => id,
  fetch: async (session, _filter, page) => pageOf(await asFarAsRead(readQuestions(session)), page),
  actions: [flip(editQuestion)],
  editors: [
    {
      key: 'e',
      label: editLabel,
      editor: editQuestion,
      unavailable: ({ state }) => (state ? lockedWhileShown : undefined),
      fields: questionFields,
      verbs: [
        verb(
          'set-question <id>',
          t('修改未显示的问答', 'Change a question that is not shown'),
          '4 --reply-file answer.txt',
        ),
        ...stateVerbs('4', {
          'unhide-question': ['on', t('向玩家显示一条问答', 'Make a question visible to players')],
          'hide-question': ['off', t('关闭问答', 'Turn a question off')],
        }),
      ],
    },
    {
      key: 'n',
      label: addLabel,
      editor: questionCreator,
      fields: questionFields,
      verbs: [verb('add-question', questionCreator.title, '--question 几点开盘？ --reply 全天开盘 --state on')],
    },
  ],
});
