import { agentList, questionList } from '../../operations/settings/support.ts';
import { addListVerbs } from '../kit/declared.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';

export const support: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'questions');
  addListVerbs(verb, context, agentList);
  addListVerbs(verb, context, questionList);
};
