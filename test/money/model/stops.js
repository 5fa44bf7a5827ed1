// What the manual says must stop an item, worked out from the sandbox and the story, with none of the client's code.
// A rule speaks only where it is sure, so the client may stop more.
import { day, figures, minute, second } from './scenario.js';

/** A claim may go by the server's facts for so long, if nothing was sent for that player since. */
const factsLastMs = 10 * second;

/** A like payment on the server holds one with a key for three days, less the two by which a clock may jump. */
export const likeWindowMs = day;

export const dayAt = (at) => Math.floor((at + 8 * 60 * minute) / day);
export const sumOf = (items) => items.reduce((sum, { amount }) => sum + amount, 0);
export const count = (items, item) => items.filter((each) => each === item).length;
const pointsIn = (orders) => orders.reduce((sum, { balance }) => sum + balance / 100, 0);

const bonuses = ['points send', 'rebates grant'];
const payments = [...bonuses, 'points deduct'];
const orders = ['up', 'down', 'cancel'];
const counted = ['up', 'down', 'rebate', 'refund', ...payments];

const isSame = (one, other) =>
  one.id
    ? one.id === other.id && (one.kind === 'rebate') === (other.kind === 'rebate')
    : one.kind === other.kind && one.userId === other.userId && one.amount === other.amount;
const isManual = ({ payType }) => payType >= 98;
const isBefore = (one, other) => (one.payTime - other.payTime || one.id - other.id) < 0;
const isCalm = ({ isClockTrue, isRecordWhole }) => isClockTrue && isRecordWhole;
const isSweep = ({ job }) => job.by === 'sweep';

function movedToday({ now, item, ahead }) {
  const isToday = ({ at }) => [at - minute, at + minute].every((each) => dayAt(each) === dayAt(now.at));
  const others = now.effects.filter((each) => each.item !== `#${item.id}`);
  const isAhead = (effect) => ahead.some(({ id }) => effect.item === `#${id}`);
  const moved = isCalm(now) ? others.filter((each) => isToday(each) && !isAhead(each)) : [];
  return sumOf([...moved, ...ahead, item]);
}

const sizes = {
  'max-amount': ({ item }) => item.amount,
  'max-count': ({ earlier }) => earlier.length + 1,
  'max-total': ({ item, earlier }) => sumOf([...earlier, item]),
  'max-daily-total': movedToday,
};

/** `counts` picks the credits on the server that use the limit up. */
function overCap({ now, item, ahead, own }, counts) {
  const others = ahead.filter(({ userId }) => userId === item.userId);
  const isCredit = (order) => order.inOrOut && order.state === 1 && now.at - order.verifyTime < day - 60 * minute;
  const isCounted = ({ id }) => ![item, ...others].some((each) => each.id === String(id));
  const used = now.isClockTrue
    ? pointsIn(own.filter((order) => isCredit(order) && counts(order) && isCounted(order)))
    : 0;
  return now.capped.includes(item.userId) && used + sumOf([...others, item]) > figures.cap;
}

/** The payments of those runs that the record or the server must show. */
const paidBefore = ({ now, stage }, isWanted) =>
  now.isRecordWhole || !stage.witness.dropsRemarks
    ? now.effects.filter(({ process }) => isWanted(process)).map(({ item }) => item)
    : [];

const stop = (code, passedBy, source, kinds, stands) => ({ code, passedBy, source, kinds, stands });

/** `source` says as of when a claim must know it. A rule that gives a text stands only while the text stays the same. */
const stops = [
  stop('dryRun', 'nobody', 'record', null, ({ process, isShown }) => process.isDry && !isShown),
  stop('readOnly', 'nobody', 'record', null, ({ process }) => process.isReadOnly && !process.isDry),
  stop('policy', 'nobody', 'policy', null, ({ now }) => 'no-such-rule' in now.policy),
  stop('record', 'nobody', 'record', null, ({ now }) => now.isLost),
  stop('approver', 'nobody', 'policy', null, ({ now, process }) =>
    Boolean(process.request && (process.job.isOwn || now.policy.approvers)),
  ),
  stop('request', 'nobody', 'record', null, ({ now, process }) => now.rejected.includes(process.request?.id)),
  stop('noReceipt', 'accept', 'record', ['up'], ({ process }) => isSweep(process)),

  stop('key', 'nobody', 'record', payments, (about) => {
    const { process, item, ahead } = about;
    const rows = process.payments?.map(({ user, amount }) => `${user} ${amount}`);
    if (!rows) return false;
    const paid = paidBefore(about, (other) => (other.paysFor ?? other.job) === process.job);
    const own = `${item.userId} ${item.amount}`;
    const isEdited = (each) => each.startsWith(`${item.userId} `) && count(paid, each) > count(rows, each);
    const going = ahead.map(({ userId, amount }) => `${userId} ${amount}`);
    return count([...paid, ...going], own) >= count(rows, own) || paid.some(isEdited);
  }),
  stop('key', 'nobody', 'record', payments, (about) => {
    const { request } = about.process;
    return Boolean(request) && paidBefore(about, (other) => other.request === request).length > 0;
  }),
  stop('doubt', 'nobody', 'record', [...counted, ...orders], ({ now, item, isShown }) => {
    const isOpen = ({ fault, hasRun, at }) => fault.reply === 'lost' && !hasRun && now.at - at < minute;
    // A review leaves it to the claim to wait for a run that is still going.
    const rivals = now.sends.filter((send) => isSame(item, send.item) && (send.hasEnded || !isShown));
    const isOurs = ({ fault }) => fault.commits !== 'colleagueFirst';
    return isCalm(now) && now.mending.length === 0 && rivals.filter(isOurs).some(isOpen);
  }),
  stop('settled', 'nobody', 'record', orders, ({ now, item, isShown }) => {
    const isSettling = (effect) => effect.terms && effect.item === `#${item.id}`;
    return !isShown && isCalm(now) && now.mending.length === 0 && now.effects.some(isSettling);
  }),
  stop('hold', 'nobody', 'record', ['up', 'down', 'cancel'], ({ now, item, process }) => {
    const isHolder = process.job.inConsole;
    return !isHolder && now.held.some(({ id }) => id === item.id);
  }),
  stop('excluded', 'nobody', 'record', ['up', 'rebate', ...bonuses], ({ now, item, rebate }) =>
    rebate
      ? item.amount > rebate.expectedRebate / 100 && now.excluded.includes(rebate.userId)
      : now.excluded.includes(item.userId),
  ),
  stop('topUpLimit', 'nobody', 'record', ['up'], (about) => overCap(about, () => false)),
  stop('topUpLimit', 'nobody', 'server', ['up'], (about) => overCap(about, (order) => !isManual(order))),
  stop(
    'secondApproval',
    'nobody',
    'policy',
    counted,
    ({ now, item, process }) => !process.request && item.amount > now.policy['second-approval-above'],
  ),

  stop('balance', 'accept', 'server', ['down'], ({ now, order, own, player }) => {
    const withdrawals = own.filter(({ inOrOut }) => !inOrOut);
    const earlier = withdrawals.filter((other) => other.state === 0 && isBefore(other, order));
    // The balance and the orders are two reads, so one that is settled between them may be missed by both.
    const settled = withdrawals.filter(({ state }) => state !== 0).map(({ id }) => id);
    return now.isClockTrue && pointsIn([...earlier, order]) > player.balance / 100 && `after ${settled}`;
  }),
  stop('noPayee', 'accept', 'server', ['down'], ({ order }) => !order.payNo),
  stop('unboundPayee', 'accept', 'server', ['down'], ({ now, order: { userId, payNo } }) =>
    Boolean(payNo && !now.player_accounts.some((bound) => bound.userId === userId && bound.payNo === payNo)),
  ),
  stop('nameMismatch', 'accept', 'server', ['down'], ({ now, order, own }) => {
    const known = own.filter((other) => other.state === 1 && !isManual(other) && isBefore(other, order));
    return now.isClockTrue && known.length > 0 && known.every(({ payName }) => payName !== order.payName);
  }),
  stop('standing', 'accept', 'server', ['down', ...bonuses], ({ now, item, player }) => {
    const mayBeOwnWish = item.kind === 'down' && now.askedToStayOut.includes(player.id);
    return player.state === 3 && !mayBeOwnWish;
  }),
  stop('harm', 'accept', 'server', bonuses, ({ now, own }) => {
    const isLately = ({ payTime }) => now.at - payTime < 5 * day;
    const topUps = own.filter((order) => order.inOrOut && order.state !== 2 && !isManual(order) && isLately(order));
    const hourFrom = (first) => topUps.filter(({ payTime }) => payTime >= first && payTime - first < 60 * minute);
    return now.isClockTrue && topUps.some(({ payTime }) => hourFrom(payTime).length >= 3);
  }),
  stop('topUpLimit', 'accept', 'record', bonuses, (about) => !about.isReading && overCap(about, () => false)),
  stop('topUpLimit', 'accept', 'server', bonuses, (about) => overCap(about, () => true)),
  stop('slip', 'accept', 'record', ['rebate'], ({ item, rebate }) => item.amount > (2 * rebate.expectedRebate) / 100),
  stop('repeat', 'accept', 'record', payments, ({ now, item, process }) => {
    const wasMade = ({ process: sender, at }) =>
      now.effects.some(
        (effect) => effect.process === sender && effect.at === at && effect.item === `${item.userId} ${item.amount}`,
      );
    const isJustMade = (send) =>
      send.fault.reply === 'own' && send.hasEnded && now.at - send.at < 9 * minute && wasMade(send);
    const hasKey = (process.paysFor ?? process.job).is === 'keyed';
    const known = now.isRecordWhole ? now.sends : now.sends.slice(0, now.learnt);
    return !hasKey && now.isClockTrue && known.some((send) => isSame(item, send.item) && isJustMade(send));
  }),
  stop('repeat', 'accept', 'witness', ['points send'], ({ now, item, process, own, isReading }) => {
    const isFromWeb = (order) => order.payType === 98 && order.verifyAdmin === 'night';
    const isLike = (order) => order.balance === item.amount * 100 && now.at - order.verifyTime < likeWindowMs;
    const hasReference = process.job.is === 'keyed' || process.request;
    return Boolean(hasReference) && !isReading && own.filter(isFromWeb).some(isLike);
  }),

  stop(
    'max-amount',
    'console',
    'record',
    counted,
    ({ item, process }) => isSweep(process) && item.amount > figures.sweep,
  ),
  ...Object.entries(sizes).flatMap(([name, sizeOf]) => [
    stop(name, 'console', 'record', counted, (about) => sizeOf(about) > about.stage.scenario.settings[name]),
    stop('policyLimit', 'nobody', 'record', counted, (about) => sizeOf(about) > about.policy[name]),
  ]),
];

function withRows(about, now) {
  const { id, kind, userId } = about.item;
  const order = [...orders, 'refund'].includes(kind) ? now.orders.find((row) => String(row.id) === id) : undefined;
  const rebate = kind === 'rebate' ? now.rebates.find((row) => String(row.id) === id) : undefined;
  if (id && !order && !rebate) return undefined;
  const player = now.players.find((row) => row.id === userId);
  return { ...about, now, order, rebate, player, own: now.orders.filter((row) => row.userId === userId) };
}

/**
 * The stops that stood at every moment at which their source may have been read. `earlier` are the items of the same
 * run before this one, and `ahead` those of them that the server does not show yet.
 */
export function standingAgainst(about, spans) {
  const isKept = ([name, value]) => spans.policy.every(({ policy }) => policy[name] === value);
  const policy = Object.fromEntries(Object.entries(spans.policy[0].policy).filter(isKept));
  return stops.filter(({ source, kinds, stands }) => {
    if (kinds && !kinds.includes(about.item.kind)) return false;
    const answerAt = (now) => [withRows({ ...about, policy }, now)].map((known) => known && stands(known))[0];
    const first = spans[source][0] && answerAt(spans[source][0]);
    return first && spans[source].every((now) => answerAt(now) === first);
  });
}

/** The first moment from which the server's facts may be, at this claim. Each of `sends` outdates those before it. */
function freshFrom({ moments }, { process, item, intent }, sends) {
  const { startedFrom, claimsFrom, reviewedAt } = process;
  if (!isCalm(moments[intent.moment])) return startedFrom;
  const oldest = moments.findLastIndex(({ at }) => at <= moments[claimsFrom].at - factsLastMs);
  const since = sends.flatMap((send) => {
    if (send.item.userId !== item.userId || !send.intent) return [];
    if (send.process === process) return send.moment <= intent.moment ? [send.moment] : [];
    return send.intent.moment > reviewedAt && send.moment <= claimsFrom ? [send.intent.moment] : [];
  });
  return Math.max(startedFrom, Math.min(oldest, claimsFrom), ...since);
}

/** Each item that was sent, with what stood against it at its claim. */
export function departures(stage) {
  const { moments, witness } = stage;
  return witness.sends
    .filter(({ intent }) => intent)
    .map((departure) => {
      const { process, item, intent } = departure;
      const until = (from) => moments.slice(from, intent.moment + 1);
      const earlier = moments[intent.moment].effects.filter((effect) => effect.process === process);
      const spans = {
        record: until(intent.moment),
        policy: until(process.answeredAt ?? process.startedFrom),
        server: until(freshFrom(stage, departure, witness.sends)),
        // What we have paid since the server's payments were read, the record knows.
        witness: until(freshFrom(stage, departure, [])),
      };
      return { ...departure, standing: standingAgainst({ stage, process, item, ahead: [], earlier }, spans) };
    });
}
