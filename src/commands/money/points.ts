import { deductPoints, sendPoints } from '../../operations/money/payments.ts';
import type { Define } from '../kit/noun.ts';
import { subcommand, withExamples } from '../kit/usage.ts';
import { paymentCommand } from './pay.ts';

export const points: Define = (parent, context) => {
  withExamples(parent, context, 'points send --user 10001 --amount 100');
  for (const [name, action] of Object.entries({ send: sendPoints, deduct: deductPoints })) {
    paymentCommand(
      subcommand(
        parent,
        context,
        name,
        action.label,
        `points ${name} --user 10001 --amount 100`,
        `points ${name} --file payouts.xlsx --key 2026-12-weekend --dry-run`,
      ),
      context,
      action,
    );
  }
};
