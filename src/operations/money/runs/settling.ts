// What became of a run's transfers: they are approved, given back, or spoken for by a person.
import { orderState } from '../../../api/money/orders.ts';
import { RefusedError } from '../../../domain/errors.ts';
import type { Id } from '../../../domain/ids.ts';
import { signedNow } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import {
  type Change,
  decidedChange,
  held,
  type Plan,
  refused,
  skipped,
  type Verdict,
} from '../../../engine/write/plan.ts';
import type { Intent } from '../../../state/record/entry.ts';
import { isClaimed } from '../../../state/record/runs.ts';
import { joined, labelled, type Phrase, t } from '../../../text/phrase.ts';
import { approveOrders } from '../orders/actions.ts';
import { listedIn, noLongerClaimed } from './guard.ts';
import { amendMembers, readTransfers, runNamed, type Transfer } from './record.ts';

/** The transfers that were asked for. `isNamed`: a person gave each by its id. */
export interface Chosen {
  transfers: readonly Transfer[];
  isNamed: boolean;
  /** Ids that are not in the run. */
  strangers?: readonly Change[];
}

export async function chooseInRun(session: Session, name: string, ids: readonly Id[] | undefined): Promise<Chosen> {
  const all = await readTransfers(session, [runNamed(session, name)]);
  if (!ids) return { transfers: all.filter(({ state }) => state !== 'released'), isNamed: false };
  const byId = new Map(all.map((transfer) => [transfer.id, transfer]));
  const stranger = refused(t(`不在批次 ${name} 里`, `It is not in the run ${name}`));
  return {
    transfers: [...new Set(ids)].flatMap((id) => byId.get(id) ?? []),
    isNamed: true,
    strangers: [...new Set(ids)].filter((id) => !byId.has(id)).map((id) => decidedChange({ id, label: id }, stranger)),
  };
}

const asListed = ({ id, userId, amount, member, run }: Transfer) => ({
  id,
  userId,
  amount,
  label: t(`下分 订单 ${id}`, `withdrawal order ${id}`),
  payee: member.payee,
  transferRun: run,
});

const nextStep = t('核实后用 orders resolve 登记', 'check it, then say which with orders resolve');

function verdictOn({ state, wording }: Transfer): Verdict {
  if (state === 'settled') return skipped(t('已结清', 'Already settled'));
  if (state === 'released') return refused(t('已从批次退回', 'It was released from the run'));
  if (state === 'paid')
    return held(t('已核实转出；请指名通过或取消这个订单', 'It was paid; approve or cancel this order by its id'));
  const what = t('可能已付，但订单在列入名单后变了', 'Possibly paid, and the order has changed since it was listed');
  return held(joined([labelled(what, wording ?? ''), nextStep], t('；', '; ')));
}

const decidedAs = (transfer: Transfer, verdict: Verdict): Change => ({
  ...decidedChange(asListed(transfer), verdict),
  ...asListed(transfer),
});

/** A transfer that nothing is done about, and why. */
export const leftAs = (transfer: Transfer): Change => decidedAs(transfer, verdictOn(transfer));

/** The money has left, so no limit or check stands in the way any more. */
export async function planSettling(session: Session, { transfers, isNamed, strangers = [] }: Chosen): Promise<Plan> {
  const due = transfers.filter(({ state, order }) => order && (state === 'listed' || (state === 'paid' && isNamed)));
  const approval = await approveOrders.plan(
    session,
    due.flatMap(({ order }) => order ?? []),
    undefined,
  );
  const approvals = new Map(approval.changes.map((change) => [change.id, change]));
  const changeOf = (transfer: Transfer): Change => {
    const change = approvals.get(transfer.id);
    if (!change) return leftAs(transfer);
    const flags = transfer.wording ? [labelled(t('与转出的不同', 'not as it was paid'), transfer.wording)] : [];
    return {
      ...change,
      flags,
      transferRun: transfer.run,
      traits: [listedIn(transfer)],
    };
  };
  return {
    ...approval,
    title: t('结清已转出的下分', 'Settle the withdrawals that were transferred'),
    unchecked: t(
      '未核对钱是否真的转出；没转成的请退回',
      'whether each transfer went through was not checked; release any that failed',
    ),
    uncounted: true,
    changes: [...transfers.map(changeOf), ...strangers],
    afterwards: (done) =>
      amendMembers(
        session,
        done.map(({ id = '', transferRun: run = '' }) => ({ id, run })),
        () => ({ settled: true }),
      ),
  };
}

interface Word {
  action: string;
  title: Phrase;
  done: Phrase;
  caution: Phrase;
  says: 'paid' | 'released';
  /** Why it cannot be said of this one. */
  objection(transfer: Transfer, isNamed: boolean): Verdict | undefined;
}

const planWord =
  ({ action, title, done, caution, says, objection }: Word) =>
  (session: Session, { transfers, isNamed, strangers = [] }: Chosen, note: string): Plan => {
    const changeOf = (transfer: Transfer): Change => ({
      ...asListed(transfer),
      reason: note,
      flags: transfer.wording ? [transfer.wording] : [],
      journal: says === 'released' ? { givesBack: transfer.member.day } : undefined,
      // An approval that is under way, or in doubt, has the first word.
      probe: { kind: 'order', direction: 'down', state: orderState.pending, near: transfer.member.near },
      decided: objection(transfer, isNamed),
      traits: [listedIn(transfer)],
      send: () => Promise.reject(new Error('These are recorded together')),
    });
    async function send(changes: readonly Change[], intents: readonly Intent[]): Promise<boolean> {
      const places = changes.map(({ id = '', transferRun: run = '' }) => ({ id, run }));
      await amendMembers(session, places, (member, at) => {
        if (!isClaimed(member)) throw new RefusedError(noLongerClaimed);
        return { [says]: { ...signedNow(session), entry: intents[at]?.id, note } };
      });
      return true;
    }
    return {
      action,
      title,
      local: true,
      uncounted: true,
      unchecked: caution,
      changes: [...transfers.map(changeOf), ...strangers],
      bulk: { size: Math.max(1, transfers.length), send },
      messages: { done },
    };
  };

/** Of one that has changed, only a person who names it can say that it was not paid. */
export const planRelease = planWord({
  action: 'orders.run-release',
  title: t('退回没转成的下分', 'Release the transfers that failed'),
  done: t('已退回', 'Released'),
  caution: t(
    '退回后可以再次列入名单或通过：请确认钱确实没有转出',
    'once released it can be listed or approved again, so be sure that the money did not go',
  ),
  says: 'released',
  objection(transfer, isNamed) {
    const { state } = transfer;
    if (state === 'listed' || (isNamed && (state === 'possiblyPaid' || state === 'paid'))) return undefined;
    if (state === 'released') return skipped(t('此前已退回', 'Already released'));
    return state === 'settled' && isNamed
      ? refused(t('已结清，不能退回', 'It is settled, and cannot be released'))
      : verdictOn(transfer);
  },
});

export const planPaid = planWord({
  action: 'orders.run-paid',
  title: t('核实为已按名单转出', 'Record as paid, as it was listed'),
  done: t('已登记', 'Recorded'),
  caution: t(
    '只做登记，不改订单，也不从玩家余额扣分',
    "it is only recorded: the order and the player's balance stay as they are",
  ),
  says: 'paid',
  objection(transfer) {
    if (transfer.state === 'possiblyPaid') return undefined;
    if (transfer.member.paid) return skipped(t('此前已登记', 'Already recorded'));
    return transfer.state === 'listed'
      ? refused(t('订单没有变，直接结清即可', 'The order is as listed, so simply settle it'))
      : verdictOn(transfer);
  },
});
