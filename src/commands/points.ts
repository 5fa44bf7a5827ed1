import { deductPoints, sendPoints } from '../operations/payments.ts';
import type { Define } from './noun.ts';
import { subcommand, withExamples } from './usage.ts';
import { actionCommand } from './write.ts';

export const points: Define = (parent, context) => {
  withExamples(parent, context, 'points send --user 10001 --amount 100');
  for (const [name, action] of Object.entries({ send: sendPoints, deduct: deductPoints })) {
    actionCommand(
      subcommand(parent, context, name, action.label, `points ${name} --user 10001 --amount 100`),
      context,
      action,
    );
  }
};
