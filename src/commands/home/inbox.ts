import { inboxList } from '../../operations/home/inbox.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { withExamples } from '../kit/usage.ts';

export const inbox: Define = (command, context) => {
  listCommand(withExamples(command, context, 'inbox', 'inbox --json'), context, inboxList);
};
