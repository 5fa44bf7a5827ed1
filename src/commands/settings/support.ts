import {
  agentCreator,
  agentEditor,
  agentFields,
  agentList,
  questionCreator,
  questionEditor,
  questionFields,
  questionList,
} from '../../operations/settings/support.ts';
import { t } from '../../text/phrase.ts';
import { byId, editCommand, switchCommands } from '../kit/edit.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/verbs.ts';

export const support: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'questions');
  const agent = byId(agentEditor);
  listCommand(verb('list', t('列出在线客服', 'List the support accounts')), context, agentList);
  editCommand(verb('add', agentCreator.title, '--name 早班客服 --avatar head.png'), context, {
    fields: agentFields,
    isNew: true,
    editor: () => agentCreator,
  });
  editCommand(verb('set <id>', t('修改在线客服', 'Change a support account'), '1 --name 值班客服'), context, {
    fields: agentFields,
    editor: agent,
  });
  switchCommands(
    verb,
    context,
    {
      enable: t('开启在线客服', 'Turn a support account on'),
      disable: t('关闭在线客服', 'Turn a support account off'),
    },
    '3',
    agent,
  );

  const question = byId((id) => questionEditor(id));
  listCommand(verb('questions', t('列出自动问答', 'List the automatic answers')), context, questionList);
  editCommand(
    verb('add-question', questionCreator.title, '--question 几点开盘？ --reply 全天开盘 --state on'),
    context,
    { fields: questionFields, isNew: true, editor: () => questionCreator },
  );
  editCommand(
    verb(
      'set-question <id>',
      t('修改未显示的问答', 'Change a question that is not shown'),
      '4 --reply-file answer.txt',
    ),
    context,
    { fields: questionFields, editor: question },
  );
  switchCommands(
    verb,
    context,
    { 'show-question': t('显示问答', 'Show a question'), 'hide-question': t('关闭问答', 'Turn a question off') },
    '4',
    question,
  );
};
