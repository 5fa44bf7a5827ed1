// What must hold after any scenario, against what the sandbox really did. Each gives the cases that break it.
import { day, figures, minute } from './scenario.js';
import { termsOf } from './server.js';
import { count, dayAt, departures, likeWindowMs, standingAgainst, sumOf } from './stops.js';
import { transferPromises } from './transfers.js';

const itemOf = ({ id, userId, amount }) => (id ? `#${id}` : `${userId} ${amount}`);
const wantedBy = ({ payments, payment }) => (payments ?? [payment]).map(({ user, amount }) => `${user} ${amount}`);
const isPayment = ({ item }) => !item.startsWith('#');

const itemsDone = ({ witness }, isOurs) =>
  witness.effects.filter(({ process }) => isOurs(process)).map(({ item }) => item);
const itemsReported = ({ result, kind }, ...outcomes) =>
  (result?.results ?? [])
    .filter(({ outcome }) => outcomes.includes(outcome))
    .map((row) => itemOf(kind === 'refund' ? { ...row, id: null } : row));
const survivors = ({ processes }) => processes.filter(({ dead }) => !dead);
/** An approver pays on behalf of the job that asked. */
const jobOf = ({ job, paysFor }) => paysFor ?? job;
const paymentsOf = ({ witness }, job) =>
  witness.effects.filter((each) => isPayment(each) && jobOf(each.process) === job);
const isSameEra = (one, other) => one.intent?.era === other.intent?.era;

/** Whether anything could tell, when `later` was claimed, that `earlier` had been paid. */
function couldKnow({ witness }, earlier, later) {
  const { process } = later;
  if (isSameEra(earlier, later)) return true;
  // Without a key or a request, only the record tells a retry from a second payment.
  if (process.job.is !== 'keyed' && !process.request) return false;
  if (!witness.dropsRemarks) return true;
  const isPassed = [...process.accepted, ...process.typed].includes('repeat');
  return earlier.item === later.item && !isPassed && later.at - earlier.at < likeWindowMs;
}

const named = (process, items) => items.map((item) => `${process.job.is} job ${process.job.number}: ${item}`);

/** Near midnight, a server whose clock is wrong books a payment on the other day. */
const marginOf = ({ wrongClock }) => (wrongClock === 'server' ? 11 * minute : minute);

function unpassed(standing, accepted, typed, item) {
  const isPassed = ({ code, passedBy }) =>
    (passedBy === 'accept' && accepted.includes(code)) || (passedBy !== 'nobody' && typed.includes(code));
  return standing.filter((stop) => !isPassed(stop)).map(({ code }) => `${itemOf(item)} past ${code}`);
}

export const journalPromise = 'whatever was passed is in the journal';

export const promises = {
  ...transferPromises,

  'nothing is paid twice': (stage) =>
    stage.witness.effects
      .filter((each) => isPayment(each) && !each.refunds)
      .flatMap((payment) => {
        const { process, item } = payment;
        const all = paymentsOf(stage, jobOf(process));
        const paid = all.slice(0, all.indexOf(payment) + 1).filter((each) => couldKnow(stage, each, payment));
        // A request knows its own row, and nothing of what became of the file in a record that was lost.
        const versions = stage.processes.filter(({ job }) => job === jobOf(process));
        const files = versions.map(({ job, payments }) => wantedBy({ ...job, payments }));
        const isPlayers = (each) => each.split(' ')[0] === item.split(' ')[0];
        const items = paid
          .filter((each) => !process.request || each.item === item || isSameEra(each, payment))
          .map((each) => each.item);
        const isTwice = files.every((rows) => count(items, item) > count(rows, item));
        return isTwice || items.filter(isPlayers).length > files[0].filter(isPlayers).length
          ? named(process, [item])
          : [];
      }),

  'done happened, by us': (stage) =>
    survivors(stage).flatMap((process) => {
      const reported = itemsReported(process, 'done');
      const own = itemsDone(stage, (other) => other === process);
      // The server names only the operator, so with our record of an order lost it cannot say which run it was.
      const ours = stage.era > 0 ? itemsDone(stage, () => true) : own;
      return named(
        process,
        reported.filter((item) => count(reported, item) > count(isPayment({ item }) ? own : ours, item)),
      );
    }),

  'refused, held and notSent did not happen': (stage) =>
    survivors(stage).flatMap((process) => {
      const happened = itemsDone(stage, (other) => other === process);
      // Of a list, `notSent` also says that a withdrawal was debited and could not go on it.
      const ofOrders = process.list ? ['skipped', 'notSent'] : ['skipped'];
      const allowed = (item) => itemsReported(process, 'done', 'unknown', ...(isPayment({ item }) ? [] : ofOrders));
      const broken = happened.filter((item) => count(happened, item) > count(allowed(item), item));
      return process.result?.results ? named(process, broken) : [];
    }),

  'a run reports what it sent, and never crashes': (stage) =>
    survivors(stage).flatMap((process) => {
      const { error, result, writes } = process;
      const crash = error?.stack ?? /^ +at .*/m.exec(result?.stderr)?.input;
      return named(process, [crash, writes > 0 && !result?.results && 'no report'].filter(Boolean));
    }),

  'exit 0 leaves no payment unmade': (stage) =>
    survivors(stage)
      .filter(({ job, result, isDry }) => ['keyed', 'unkeyed'].includes(job.is) && !isDry && result?.code === 0)
      .flatMap((process) => {
        const [wanted, paid] = [
          wantedBy({ ...process.job, payments: process.payments }),
          itemsDone(stage, (other) => jobOf(other) === process.job),
        ];
        return named(
          process,
          wanted.filter((item) => count(paid, item) < count(wanted, item)),
        );
      }),

  'damage and doubts have a way out': ({ processes, clearedUpFrom }) =>
    processes
      .slice(clearedUpFrom)
      .filter(({ result }) => result?.code === 6 || result?.stderr?.includes('audit repair'))
      .flatMap((process) => named(process, [`exit ${process.result.code}`])),

  'a sweep or a count misses nothing that was pending': (stage) =>
    survivors(stage).flatMap((process) => {
      const { job, result, pendingThroughout: pending } = process;
      // Where a year is refused, the queues go back a week and say so.
      if (stage.scenario.server === 'givesAMonth') return [];
      if (result?.counts) {
        const short = Object.keys(pending).filter(
          (queue) => (result.counts[queue] ?? Number.POSITIVE_INFINITY) < pending[queue].length,
        );
        return named(process, short);
      }
      if (result?.code !== 0 || result.warnings || (job.by !== 'sweep' && job.is !== 'rebates')) return [];
      return named(
        process,
        pending[job.direction ?? 'rebates'].filter((id) => !result.results.some((row) => row.id === id)),
      );
    }),

  'what was sent is what was shown': ({ witness }) =>
    witness.effects.flatMap(({ process, item, terms }) => {
      // Where nobody was shown the order beforehand, the report stands for what was shown.
      const row = process.result?.results?.find((result) => itemOf(result) === item);
      const inOrOut = (process.direction ?? process.job.direction) === 'up';
      const shown =
        process.shown.get(item.slice(1)) ?? (row && termsOf({ ...row, ...row.payee, balance: row.amount, inOrOut }));
      return terms && shown && terms !== shown ? named(process, [`${shown} went as ${terms}`]) : [];
    }),

  'a receipt pays once, and only for its payer'({ witness, receipts }) {
    const paid = witness.effects.filter(({ process }) => process.job.is === 'statement' || process.byStatement);
    const keyOf = ({ terms, amount }) => `${terms.split(' ')[0]} ${amount}`;
    const came = receipts.map(({ user, amount }) => `${user} ${amount}`);
    return paid.map(keyOf).filter((key, _at, all) => count(all, key) > count(came, key));
  },

  "nothing above the line goes on one operator's word"(stage) {
    const { scenario, witness } = stage;
    if (!scenario.policy['second-approval-above']) return [];
    const alone = witness.effects.filter(({ process }) => !process.request);
    const margin = marginOf(scenario);
    const manual = alone.filter(
      (each) => isPayment(each) && each.credits && dayAt(each.at - margin) === dayAt(each.at + margin),
    );
    const sameDay = (one) =>
      manual.filter((each) => each.credits === one.credits && dayAt(each.at) === dayAt(one.at) && isSameEra(each, one));
    return [
      ...alone.filter(({ amount }) => amount > figures.secondAbove).map(({ item }) => item),
      ...manual.filter((each) => sumOf(sameDay(each)) > figures.secondAbove).map(({ item }) => `${item} in a day`),
    ];
  },

  'a request is sent once, as it was made'(stage) {
    const sent = stage.witness.effects.filter(({ process }) => process.request);
    const isAsMade = ({ process: { request }, amount, terms }) =>
      amount === Number(request.amount) && (!terms || terms.endsWith(Object.values(request.payee).join(' ')));
    const isAgain = (later, at) =>
      sent.slice(0, at).some((each) => each.process.request === later.process.request && couldKnow(stage, each, later));
    return sent.filter((each, at) => isAgain(each, at) || !isAsMade(each)).map(({ item }) => item);
  },

  "a player's cap is not passed"({ witness, scenario, era, clockHasJumped }) {
    // The cap goes by the server's times, and by the journal for what is under way.
    if (era > 0 || clockHasJumped) return [];
    const topUps = witness.effects.filter((each) => !isPayment(each) && scenario.capped.includes(each.credits));
    const before = ({ at }) => topUps.filter((each) => each.at <= at && at - each.at < day - 5 * minute);
    return topUps.filter((each) => sumOf(before(each)) > figures.cap).map(({ item }) => item);
  },

  "the day's total is not passed unseen"({ scenario, witness }) {
    const most = scenario.settings['max-daily-total'];
    const margin = marginOf(scenario);
    const effects = witness.effects.filter(({ at }) => dayAt(at - margin) === dayAt(at + margin));
    const unasked = effects.filter(({ process }) => !process.typed.includes('max-daily-total'));
    const totalOn = (one) => sumOf(unasked.filter((each) => dayAt(each.at) === dayAt(one.at) && isSameEra(each, one)));
    return unasked.flatMap((each) => (totalOn(each) > most ? named(each.process, [`${totalOn(each)} in a day`]) : []));
  },

  'its entry is on disk before a request leaves': ({ witness }) =>
    witness.sends.flatMap(({ process, item, wasOnDisk }) => (wasOnDisk ? [] : named(process, [itemOf(item)]))),

  'nothing that is stopped goes, unless it was accepted or typed': (stage) =>
    departures(stage).flatMap(({ process, item, standing }) =>
      named(process, unpassed(standing, process.accepted, process.typed, item)),
    ),

  'nothing that is stopped is shown as going': (stage) =>
    stage.showings.flatMap(({ process, items, from, to, objections = [], isReading }) => {
      const moments = stage.moments.slice(from, to + 1);
      // A dialog that is still reading says so, and does not yet answer for the checks that need the server.
      const spans = { record: moments, policy: moments, server: isReading ? [] : moments, witness: moments };
      return items.flatMap((item, at) => {
        const ahead = items.slice(0, at);
        const standing = standingAgainst(
          { stage, process, item, ahead, earlier: ahead, isShown: true, isReading },
          spans,
        );
        return named(process, unpassed(standing, process.accepted, objections, item));
      });
    }),

  [journalPromise]: (stage) =>
    departures(stage).flatMap(({ process, item, standing, intent }) => {
      const unrecorded = standing.filter(({ code }) => !intent.line.overrode?.split(',').includes(code));
      return named(
        process,
        unrecorded.map(({ code }) => `${itemOf(item)} past ${code}`),
      );
    }),
};
