import { drawList } from '../../operations/reports/draws.ts';
import { listNoun } from '../kit/declared.ts';
import type { Define } from '../kit/noun.ts';

export const draws: Define = (parent, context) => {
  listNoun(drawList)(parent, context);
  // Whoever asks for the latest 100 wants all of them, not their first page.
  parent.hook('preAction', (_parent, command) => {
    const { latest, page, pageSize } = command.opts();
    if (latest && !page && !pageSize) command.setOptionValue('all', true);
  });
};
