// The promises for withdrawals that are paid from a list. Each gives the cases that break it.
import { likeWindowMs } from './stops.js';

export const debitsOf = ({ witness }) =>
  witness.effects
    .filter(({ process, terms }) => process.isForTransfer && terms)
    .map((effect) => ({ ...effect, id: effect.item.slice(1) }));

export const refundsOf = ({ witness }, id) =>
  witness.effects.filter(({ refunds }) => refunds && (id === undefined || refunds === id));

const stepsOf = ({ entries }, step, id, from, to) =>
  entries.filter(
    ({ line, moment }) => line.action === `transfers.${step}` && line.target === id && moment >= from && moment <= to,
  );

/** A record that went back with its profiles, or another host's, can be behind with nothing to tell it so. */
const wentBackUnseen = ({ unseenLosses }, one, other) =>
  unseenLosses.some((at) => at >= Math.min(one.moment, other.moment) && at <= Math.max(one.moment, other.moment));

/** Without remarks, only a question about a like payment tells of a refund that the record has lost. */
const hasNoWitness = ({ witness }, refund, later) => witness.dropsRemarks && refund.intent.era !== later.era;

const isRepeatPassed = ({ accepted, typed }) => [...accepted, ...typed].includes('repeat');

const rowName = ({ list, id }) => `${id} on ${list}`;

export const transferPromises = {
  'nothing is on a list unless we have debited it for one, once and with those terms': (stage) =>
    stage.bank.rows
      .filter(({ id, debited, order, ...row }) => {
        const isOurs = debitsOf(stage).some((debit) => debit.id === id);
        const isSame = ['method', 'payName', 'payNo'].every((term) => row[term] === order[term]);
        return !isOurs || !isSame || debited.join() !== `${row.amount}`;
      })
      .map(rowName),

  'a list is in the record before it is a file': ({ bank }) =>
    bank.rows.filter(({ isCopy, intent }) => !isCopy && !intent?.isOnDisk).map(rowName),

  'a withdrawal is on a second list only after it failed and was retried'(stage) {
    const rows = stage.bank.rows.filter(({ isCopy }) => !isCopy).toSorted((a, b) => a.moment - b.moment);
    return rows
      .filter((row, at) => {
        const before = rows.slice(0, at).findLast(({ id }) => id === row.id);
        if (!before || wentBackUnseen(stage, before, row)) return false;
        const [failed] = stepsOf(stage, 'failed', row.id, before.moment, row.moment);
        return !failed || stepsOf(stage, 'retry', row.id, failed.moment, row.moment).length === 0;
      })
      .map(rowName);
  },

  'the money leaves once': (stage) =>
    stage.bank.payouts
      .filter(({ row, paidBefore }) => paidBefore.some((other) => !wentBackUnseen(stage, other, row)))
      .map(({ row }) => rowName(row)),

  'never both the money and a refund': (stage) =>
    refundsOf(stage).flatMap((refund) => {
      const { refunds: id, intent } = refund;
      function isBroken(row) {
        if (row.moment < intent.moment) return row.isPaid && !wentBackUnseen(stage, row, intent);
        // A retry asks the server, whatever has become of the record.
        const retries = stepsOf(stage, 'retry', id, refund.moment, row.moment);
        if (retries.some((retry) => !hasNoWitness(stage, refund, retry) || !isRepeatPassed(retry.process))) return true;
        return !hasNoWitness(stage, refund, row) && !wentBackUnseen(stage, refund, row);
      }
      return stage.bank.rows.filter((row) => row.id === id && isBroken(row)).map(rowName);
    }),

  'a refund is made once, and gives the player what was debited': (stage) =>
    refundsOf(stage)
      .filter((refund) => {
        const { refunds: id, process, credits, amount, at, intent } = refund;
        const all = refundsOf(stage, id);
        const isKnown = (earlier) =>
          !hasNoWitness(stage, earlier, intent) || (!isRepeatPassed(process) && at - earlier.at < likeWindowMs);
        const isExact = credits === stage.witness.order(id).userId && stage.witness.debited(id).join() === `${amount}`;
        return !isExact || all.slice(0, all.indexOf(refund)).some(isKnown);
      })
      .map(({ refunds, amount }) => `${amount} for ${refunds}`),

  'in the end each that we debited is in sight, as paid, refunded or failed': (stage) =>
    debitsOf(stage).flatMap(({ id, intent }) => {
      const { state } = stage.lastTransfers.find((each) => each.id === id) ?? {};
      const ends = [stage.bank.paidFor(id).length > 0 && 'paid', refundsOf(stage, id).length > 0 && 'returned'];
      // Only its remark tells a repair that an approval was for a list.
      const isUntold = stage.witness.dropsRemarks && intent.era < stage.era && !state;
      return isUntold || [...ends, 'failed'].includes(state) ? [] : [`${id} is ${state ?? 'out of sight'}`];
    }),
};
