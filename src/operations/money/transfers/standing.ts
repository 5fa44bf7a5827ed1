// How a transfer stands, in words and as guards.
import { clockSlackMs } from '../../../domain/clock.ts';
import { InputError } from '../../../domain/errors.ts';
import { Money } from '../../../domain/money.ts';
import { displayTime } from '../../../domain/time.ts';
import { choiceCell } from '../../../engine/declare/columns.ts';
import { fixedOptionsOnly, option } from '../../../engine/declare/options.ts';
import { recordOf } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { defineGuard, defineTrait, hit, stopWith } from '../../../engine/write/guard.ts';
import { blockedBy } from '../../../engine/write/history.ts';
import { type Change, held, refused, skipped, type Verdict } from '../../../engine/write/plan.ts';
import {
  findTransfer,
  lists,
  openTransfersIn,
  refundReference,
  type Transfer,
  type TransferState,
  transfersWhere,
} from '../../../state/record/transfers.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import type { Span } from '../../../text/tone.ts';
import { learnAll, notAsked, paymentsShown, strangersAmong } from '../witness.ts';

export const transferStates = [
  option<TransferState>('owed', 'owed', t('待转账', 'owed'), 'warn'),
  option<TransferState>('listed', 'listed', t('转账中', 'listed'), 'accent'),
  option<TransferState>('paid', 'paid', t('已转出', 'paid'), 'good'),
  option<TransferState>('failed', 'failed', t('转账失败', 'failed'), 'bad'),
  option<TransferState>('returned', 'returned', t('已退分', 'returned'), 'info'),
];

export const transferStateCell = (state: TransferState): Span => choiceCell(state, transferStates, fixedOptionsOnly);

/** As `转账失败 名单 1226a：卡号有误`. */
export function describeTransfer({ state, list, reason }: Pick<Transfer, 'state' | 'list' | 'reason'>): Phrase {
  const where = state === 'owed' ? t('还不在任何名单上', 'on no list yet') : t(`名单 ${list}`, `list ${list}`);
  return joined([joined([transferStateCell(state).text, where], t('，', ', ')), reason], t('：', ': '));
}

export const aboutTransfer = ({ id, userId, amount, payee, list }: Transfer) => ({
  ...{ id, userId, payee, amount: Money.of(amount), transferList: list },
  label: t(`下分 订单 ${id}`, `withdrawal order ${id}`),
});

export const totalOfTransfers = (transfers: readonly Transfer[]) =>
  Money.sum(transfers.map(({ amount }) => Money.of(amount)));

export const onList = (session: Session, name: string): Transfer[] =>
  transfersWhere(recordOf(session), 'list = ?', name).filter(({ state }) => state !== 'owed');

/** The same for a name that was typed: it throws if there is no such list. */
export function onNamedList(session: Session, name: string): Transfer[] {
  const record = recordOf(session);
  if (lists.find(record, name)) return onList(session, name);
  const names = [...new Set(openTransfersIn(record).flatMap(({ state, list: on }) => (state === 'owed' ? [] : on)))];
  const open = names.join(', ') || '—';
  throw new InputError(
    t(`没有转账名单 ${name}。未了结的：${open}`, `No transfer list is named ${name}. Open: ${open}`),
  );
}

export interface Step {
  /** As the person saw it. */
  seen: Transfer;
  from: readonly TransferState[];
  to: TransferState;
}

export const step = defineTrait<Step>();

/** A transfer that has gone round to the same state on another list is not the one that was seen. */
export function whyNoStep(session: Session, { seen, from, to }: Step): Verdict | undefined {
  const now = findTransfer(recordOf(session), seen.id);
  if (!now) return refused(t('它已不是一笔转账', 'It is no longer a transfer'));
  if (now.refunding) return held(blockedBy({ id: now.refunding, probe: { kind: 'payment', method: 'up' } }));
  if (now.state === to) return skipped(labelled(t('已是如此', 'Already so'), describeTransfer(now)));
  if (from.includes(now.state) && now.list === seen.list) return undefined;
  const wanted = joined(
    from.map((state) => transferStateCell(state).text),
    t('或', ' or '),
  );
  return refused(
    joined(
      [t('只适用于', 'This is only for one that is '), wanted, t('的；现在是', '. It is '), describeTransfer(now)],
      '',
    ),
  );
}

export const transferState = defineGuard({
  code: 'transfer',
  passedBy: 'nobody',
  stops: 'a step of a transfer',
  when: 'This step does not follow from the [state](transfers.md#states) that the transfer is in.',
  appliesTo: step.of,
  check(wanted, _facts, { session }) {
    const verdict = whyNoStep(session, wanted);
    return verdict && stopWith(verdict);
  },
});

const retried = (change: Change) => step.of(change)?.to === 'owed' && step.of(change)?.seen;

export const refundedOnServer = defineGuard({
  code: 'transfer',
  passedBy: 'nobody',
  stops: 'trying a transfer again',
  when: 'The server shows that it has been refunded, although the record does not.',
  appliesTo: retried,
  async needs({ id, userId }, scene) {
    const shown = await paymentsShown(scene, 'up', userId);
    const refunds = 'all' in shown ? shown.all.filter(({ reference }) => reference === refundReference(id)) : [];
    await learnAll(scene, refunds);
    return { shown, refunds };
  },
  check(_transfer, { shown, refunds: [refund] }) {
    if ('unread' in shown) return notAsked(shown.unread);
    const when = refund && displayTime(refund.time);
    return when
      ? stopWith(refused(t(`已于 ${when} 退分，不能再转`, `It was refunded at ${when}, so it is not paid again`)))
      : undefined;
  },
});

export const likeRefund = defineGuard({
  code: 'repeat',
  passedBy: 'accept',
  stops: 'trying a transfer again',
  when: 'Someone has since sent the player that amount by hand, perhaps as a refund.',
  appliesTo: retried,
  needs: ({ userId }, scene) => paymentsShown(scene, 'up', userId),
  check({ amount, approvedAt }, shown) {
    const like =
      'all' in shown ? strangersAmong(shown.all, Money.of(amount), Date.parse(approvedAt) - clockSlackMs) : [];
    const at = like.map(({ time }) => displayTime(time)).join(', ');
    const text = t(
      `${at} 给该玩家送过同样的分，可能就是退分`,
      `The player was sent this amount at ${at}, which may have been its refund`,
    );
    return at ? { ...hit(text), instance: at } : undefined;
  },
});
