import { deductPoints, sendPoints } from '../../operations/money/payments.ts';
import { t } from '../../text/phrase.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { paymentCommand } from './pay.ts';

export const points: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'send --user 10001 --amount 100');
  const examples = ['--user 10001 --amount 100', '--file payouts.xlsx --key 2026-12-weekend --dry-run'];
  const send = t('给玩家送分，加到余额上', "Send points, which adds them to a player's balance");
  const deduct = t('从玩家的余额里扣分', "Deduct points from a player's balance");
  paymentCommand(verb('send', send, ...examples), context, sendPoints);
  paymentCommand(verb('deduct', deduct, ...examples), context, deductPoints);
};
