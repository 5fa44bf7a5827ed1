import { InputError } from '../../domain/errors.ts';
import type { Action } from '../../engine/declare/action.ts';
import { grantGoodwill } from '../../operations/money/payments.ts';
import { cancelRebates, confirmRebates, reviseAmount } from '../../operations/money/rebates/actions.ts';
import { rebateList } from '../../operations/money/rebates/list.ts';
import { allPendingRebates, type Rebate, rebateQueue } from '../../operations/money/rebates/queue.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { type Flags, parseFlags } from '../kit/flags.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf } from '../kit/usage.ts';
import { paymentCommand } from './pay.ts';
import { settleCommand } from './settle.ts';

function withGivenAmount(flags: Flags, ids: readonly string[]): (rebate: Rebate) => Rebate {
  if (flags.amount === undefined) return (rebate) => rebate;
  if (ids.length !== 1) throw new InputError(t('--amount 只能和一个 ID 一起用', '--amount goes with a single id only'));
  const values = parseFlags(reviseAmount.form, flags, new Date());
  return (rebate) => reviseAmount.apply(rebate, values);
}

export const rebates: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'list', 'confirm --all-pending --dry-run');
  listCommand(verb('list', t('列出回红', 'List rebates'), '--state all'), context, rebateList);

  const { state: _state, ...filters } = rebateList.filters;
  const settle = <Values>(name: string, action: Action<Rebate, Values>, about: Phrase, example: string) =>
    settleCommand(verb(name, about, example), context, {
      action,
      filters,
      select: (session, filter) => ({
        kind: 'rebate',
        queue: rebateQueue(session),
        pending: (onUnreadable) => allPendingRebates(session, filter, onUnreadable),
        amountOf: ({ expectedRebate }) => expectedRebate,
      }),
      pays: action === confirmRebates,
      revise: withGivenAmount,
    });
  settle(
    'confirm',
    confirmRebates,
    t('确认待处理的回红，加到玩家余额上', "Confirm pending rebates, which adds them to the players' balances"),
    '--all-pending --max-amount 500 --yes',
  ).option(
    '--amount <value>',
    context.io.say(t('代替预计回红的金额；只能给一个 ID', 'In place of the expected rebate; with a single id only')),
  );
  settle(
    'cancel',
    cancelRebates,
    t('取消待处理的回红；不给玩家加分', 'Cancel pending rebates; nothing is credited'),
    '52 --reason 对刷',
  );

  const example = '--user 10001 --amount 18.8 --remark 生日';
  paymentCommand(
    verb(
      'grant',
      t('给玩家发心意红，加到余额上', "Give a goodwill rebate, which adds it to the player's balance"),
      example,
    ),
    context,
    grantGoodwill,
  );
};
