// What can happen, as data that fast-check can shrink.
import fc from 'fast-check';

export const second = 1000;
export const minute = 60 * second;
export const day = 24 * 60 * minute;

export const players = [10004, 10005];
/** The owner's line for a second operator, a player's own cap, and what a sweep is told to take at most. */
export const figures = { secondAbove: 35, cap: 100, sweep: 100 };
export const ownLimits = { 'max-amount': 50, 'max-daily-total': 120 };
export const twoOperators = { 'second-approval-above': figures.secondAbove };
export const noTroubles = { writes: [], read: null, diesAt: null };

export const sometimes = (arbitrary, oneIn) =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant(null) }, { weight: 1, arbitrary });
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
export const tagged = (is, fields = {}) => fc.record({ is: fc.constant(is), ...fields });
const index = fc.nat(7);
const rarely = (oneIn) => sometimes(fc.constant(true), oneIn);

// Few players and amounts, so that payments often are alike.
const amount = fc.constantFrom(30, 30, 40, 70, 130);
const user = fc.constantFrom(players[0], ...players);
const payment = fc.record({ user, amount });
const method = fc.constantFrom('points send', 'points send', 'points deduct', 'rebates grant');

const statuses = fc.constantFrom(400, 403, 404, 408, 429, 499, 500, 502, 504, 302, 204);
const limiter = fc.constantFrom('limited', 'limited', 'limitedForLong');

/** A reply that the backend makes itself comes only once its handler has ended; anything else may come sooner. */
const writeFault = weighted(
  [3, fc.record({ commits: fc.constantFrom('never', 'first', 'late'), reply: fc.constant('lost') })],
  [3, fc.record({ commits: fc.constantFrom('never', 'first', 'late'), reply: fc.constant('proxy'), status: statuses })],
  [2, fc.record({ commits: fc.constantFrom('never', 'first'), reply: fc.constant('envelope'), status: statuses })],
  [1, fc.record({ commits: fc.constantFrom('never', 'first'), reply: fc.constantFrom('null', '-99', 'errors') })],
  [1, fc.record({ commits: fc.constant('never'), reply: fc.constantFrom('signedOut', 'fields', 'false') })],
  [1, fc.record({ commits: fc.constantFrom('first', 'never'), reply: fc.constant('staleHeader') })],
  [3, fc.record({ commits: fc.constant('never'), reply: limiter })],
  [1, fc.record({ commits: fc.constant('colleagueFirst'), reply: fc.constantFrom('lost', 'own') })],
);

const readFault = fc.record({
  at: fc.nat(9),
  times: fc.constantFrom(1, 1, 3),
  reply: fc.constantFrom('lost', 'proxy', 'envelope', 'noTotal', 'oddRow', 'falseStamp', 'limited', 'limitedForLong'),
  status: statuses,
});

export const troubles = fc.record({
  writes: fc.array(sometimes(writeFault, 2), { maxLength: 3, size: 'max' }),
  read: sometimes(readFault, 3),
  diesAt: sometimes(fc.nat(24), 6),
});

const codes = 'balance noPayee unboundPayee nameMismatch standing harm topUpLimit slip repeat'.split(' ');

/** How an operator goes about it: a script's `--accept`, and what a person does at a dialog. */
export const manner = fc.record({
  accept: sometimes(fc.subarray(codes), 3),
  types: fc.boolean(),
  isHasty: rarely(4),
});

const direction = fc.constantFrom('up', 'down');
const edited = fc.constantFrom('payNo', 'payName', 'payType', 'balance', 'state');
const createList = tagged('createList', {
  direction: fc.constant('down'),
  by: fc.constantFrom('ids', 'sweep', 'console', 'owed'),
  fileFails: sometimes(fc.constantFrom('open', 'rename'), 5),
  meetsEdit: sometimes(edited, 6),
});
const onTransfers = (is) => tagged(is, { which: index, marksAll: fc.boolean(), inConsole: rarely(3) });
const [mark, retryTransfer, refund] = [tagged('mark'), onTransfers('retryTransfer'), onTransfers('refund')];
const approveRequest = tagged('approveRequest', { which: index, inConsole: rarely(4) });
const pays = tagged('pays', { failing: fc.subarray([0, 1, 2]) });
const bounces = tagged('bounces', { which: index });

const job = weighted(
  [5, tagged('unkeyed', { method, payment })],
  [4, tagged('keyed', { method, payments: fc.array(payment, { minLength: 1, maxLength: 5 }) })],
  [
    4,
    tagged('orders', {
      direction,
      by: fc.constantFrom('ids', 'export', 'sweep'),
      cancels: rarely(5),
      forgetsReceipts: rarely(5),
    }),
  ],
  [2, tagged('rebates')],
  [1, tagged('revisedRebate', { which: index, amount })],
  [3, tagged('statement', { direction: fc.constant('up'), keepsRefs: fc.boolean() })],
  [3, createList],
  [3, fc.oneof(mark, retryTransfer, refund)],
  [3, tagged('consoleOrder', { direction, which: index, marksAll: rarely(3) })],
  [2, tagged('consolePayment', { payment })],
  [5, tagged('approveRequest', { which: index, isOwn: rarely(6), inConsole: rarely(4) })],
  [1, tagged('rejectRequest', { which: index })],
  [1, tagged('exclude', { user })],
  [1, tagged('watch')],
  [3, tagged('resolve')],
  [2, tagged('repair')],
  [1, tagged('restore', { which: index, asks: rarely(3) })],
);

/** How far a process goes before anything else happens. */
const steps = weighted([3, fc.constant('all')], [1, fc.constant('review')], [2, fc.nat(12)]);

const stricterRule = fc.constantFrom(
  { 'max-amount': 50 },
  { 'max-total': 60 },
  { 'max-count': 1 },
  { 'max-daily-total': 90 },
  { approvers: 'night' },
  twoOperators,
);

const waits = [second, 10 * second, minute, 3 * minute, 3 * minute, 11 * minute, 60 * minute, day];
const damages = ['scribbled', 'emptied', 'cutShort', 'pageLost', 'rowAltered'];

const again = { which: index, edit: sometimes(amount, 3), troubles: sometimes(troubles, 3), isDry: rarely(8) };
const backUp = tagged('backUp');
const mends = (job) =>
  tagged('start', { job, troubles: sometimes(troubles, 4).map((chosen) => chosen ?? noTroubles), steps });

/** The ways in which the record in use comes to lack something. */
const loss = weighted(
  [
    5,
    tagged('lose', {
      what: fc.constantFrom('file', 'folder'),
      which: index,
      putsBack: fc.boolean(),
      withProfiles: rarely(3),
    }),
  ],
  [2, tagged('secondHost', { ...again, stays: fc.boolean() })],
  [2, tagged('damage', { which: index, how: fc.constantFrom(...damages) })],
);

export const event = weighted(
  [16, tagged('start', { job, manner, troubles, steps, isDry: rarely(8), isReadOnly: rarely(30) })],
  [7, tagged('retry', { which: index, troubles: sometimes(troubles, 3), steps, isDry: rarely(8) })],
  [4, tagged('resume', { which: index, choice: index, steps })],
  [2, tagged('lateCommits')],
  [3, tagged('wait', { length: fc.constantFrom(...waits) })],
  [2, tagged('clockJumps', { error: fc.constantFrom(0, 3 * minute, -10 * minute, 10 * minute, day, -day) })],
  [2, tagged('newOrder', { direction, payment })],
  [1, tagged('colleagueSettles', { which: index, approves: fc.boolean() })],
  [1, tagged('colleaguePays', { payment })],
  [3, tagged('playerEdits', { which: index, field: edited })],
  [2, fc.oneof(pays, bounces, tagged('approvedByHand'))],
  [2, tagged('playerChanges', { user, how: fc.constantFrom('banned', 'unbinds', 'loses', 'chases') })],
  [1, tagged('hold', { which: index })],
  [1, tagged('release', { which: index })],
  [1, tagged('cap', { user })],
  [1, tagged('policyGains', { rule: stricterRule })],
  [1, tagged('again', { ...again, steps })],
  [1, backUp],
  [1, loss],
  [1, tagged('powerCut')],
  [1, tagged('diskFlips')],
);

export const clocks = {
  startsAt: fc.constantFrom('12:00', '23:58', '00:05'),
  /** Two clocks that jump together cannot be told from time passing. */
  wrongClock: fc.constantFrom('server', 'host'),
};

export const server = fc.constantFrom(
  'usual',
  'usual',
  'usual',
  'usual',
  'dropsRemarks',
  'dropsRemarks',
  'givesAMonth',
);

const scene = {
  ...clocks,
  server,
  settings: fc.constantFrom({}, {}, ownLimits, ownLimits, { 'max-total': 100, 'max-count': 2 }),
  policy: fc.constantFrom({}, twoOperators),
  capped: fc.constantFrom([], [players[0]]),
  orders: fc.array(fc.record({ direction, payment, age: fc.constantFrom(0, 0, 10 * day) }), { maxLength: 5 }),
  rebates: fc.array(fc.record({ payment, age: fc.constantFrom(0, 10 * day) }), { maxLength: 3 }),
};

const upTo = (maxLength, events) => fc.array(events, { maxLength, size: 'max' });

export const freeStory = fc.record({ ...scene, events: upTo(24, event) });

const paying = weighted(
  [4, tagged('keyed', { method, payments: fc.array(payment, { minLength: 1, maxLength: 3 }) })],
  [2, approveRequest],
  [1, tagged('statement', { direction: fc.constant('up'), keepsRefs: fc.boolean() })],
  [2, job],
);
const work = tagged('start', { job: paying, manner, troubles, steps });
const mending = weighted(
  [3, mends(tagged('repair'))],
  [1, mends(tagged('restore', { which: index, asks: rarely(3) }))],
);

/** Work is done, the record loses some of it, a repair may come, and the work is done again. */
export const lossStory = fc
  .tuple(
    fc.record(scene),
    upTo(5, weighted([6, work], [2, backUp], [1, event])),
    loss,
    upTo(2, weighted([3, mending], [1, event])),
    upTo(4, weighted([4, tagged('again', { ...again, steps })], [2, work], [1, loss], [1, mending], [2, event])),
  )
  .map(([chosen, ...events]) => ({ ...chosen, events: events.flat() }));

const doing = (job) =>
  tagged('start', { job, manner, troubles: sometimes(troubles, 2).map((chosen) => chosen ?? noTroubles), steps });
const resume = tagged('resume', { which: index, choice: index, steps });
const upset = upTo(
  2,
  weighted(
    [3, resume],
    [2, backUp],
    [1, bounces],
    [1, doing(approveRequest)],
    [2, fc.tuple(loss, mending)],
    [3, event],
  ),
);
const roundOfTransfers = fc.tuple(
  doing(createList),
  upset,
  pays,
  doing(mark),
  fc.array(doing(fc.oneof(retryTransfer, refund)), { minLength: 1, maxLength: 3 }),
  upset,
);

/** Lists are made, paid and marked, and what failed is retried and refunded, with anything at all in between. */
export const transferStory = fc
  .tuple(
    fc.record({
      ...scene,
      orders: fc.array(fc.record({ direction: fc.constant('down'), payment }), { minLength: 1, maxLength: 3 }),
    }),
    fc.array(roundOfTransfers, { minLength: 1, maxLength: 3, size: 'max' }),
  )
  .map(([chosen, rounds]) => ({ ...chosen, events: rounds.flat(3) }));
