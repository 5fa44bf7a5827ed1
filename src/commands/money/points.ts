import { deductPoints, sendPoints } from '../../operations/money/payments.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { paymentCommand } from './pay.ts';

export const points: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'send --user 10001 --amount 100');
  const examples = ['--user 10001 --amount 100', '--file payouts.xlsx --key 2026-12-weekend --dry-run'];
  for (const [name, action] of Object.entries({ send: sendPoints, deduct: deductPoints }))
    paymentCommand(verb(name, action.label, ...examples), context, action);
};
