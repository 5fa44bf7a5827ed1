// Stories that are built around one clash, which chance alone would seldom bring about. In each a job meets a change,
// either before it starts or between its review and its claim, with a few events of any kind around them.
import fc from 'fast-check';
import {
  clocks,
  day,
  event,
  manner,
  minute,
  noTroubles,
  ownLimits,
  players,
  second,
  server,
  sometimes,
  tagged,
  troubles,
  twoOperators,
} from './scenario.js';

const [user, other] = players;

const pays = (amount, to = user) => ({ user: to, amount });
const order = (direction, amount, more) => ({ direction, payment: pays(amount), ...more });
const runs = (job, more) => ({ is: 'start', job, troubles: noTroubles, steps: 'all', ...more });
const replyLost = (commits) => ({ troubles: { ...noTroubles, writes: [{ commits, reply: 'lost' }] } });
const waits = (length) => ({ is: 'wait', length });
const gains = (rule) => [{ is: 'policyGains', rule }];
/** The claim need not know it any sooner. */
const onServer = (change) => [change, waits(10 * second)];
const playerIs = (how) => onServer({ is: 'playerChanges', user, how });

const send = (amount, to) => ({ is: 'unkeyed', method: 'points send', payment: pays(amount, to) });
const file = (...payments) => ({ is: 'keyed', method: 'points send', payments });
const dialog = (amount) => ({ is: 'consolePayment', payment: pays(amount) });
const sends = (amount) => [send(amount), dialog(amount)];
const bonuses = (amount) => [
  ...sends(amount),
  { ...send(amount), method: 'rebates grant' },
  file(pays(amount), pays(30, other)),
];
const oneOrder = (direction, which = 0) => ({ is: 'consoleOrder', direction, which });
const byIds = (direction) => ({ is: 'orders', direction, by: 'ids' });
const list = (by, more) => ({ is: 'createList', direction: 'down', by, ...more });
const approvals = (direction, which) => [
  oneOrder(direction, which),
  { ...oneOrder(direction), marksAll: true },
  byIds(direction),
  { is: 'orders', direction, by: 'sweep' },
  ...(direction === 'down' ? ['console', 'ids', 'sweep'].map((by) => list(by)) : [{ is: 'statement', direction }]),
];
const withdrawal = { orders: [order('down', 70)], jobs: approvals('down') };
const approves = (more) => ({ is: 'approveRequest', which: 0, ...more });
const requested = { policy: twoOperators, first: [runs(send(70))] };
const statement = { is: 'statement', direction: 'up', keepsRefs: true };
const typed = (job) => ({ ...job, types: true });
const accepting = (code) => (job) => typed({ ...job, accept: [code] });
const backUp = { is: 'backUp' };
const loses = (what, more) => ({ is: 'lose', what, which: 0, ...more });
const deleted = loses('file');
const older = loses('file', { putsBack: true });
/** No profile can see this one. */
const rolledBack = loses('folder', { putsBack: true, withProfiles: true });
const repair = runs({ is: 'repair' });
const again = (more) => ({ is: 'again', which: 0, ...more });
const twins = file(pays(30), pays(30), pays(40, other));
const unreadable = { ...noTroubles, read: { ofPayments: true, reply: 'envelope', status: 403 } };
/** The job is done for real, and then these happen. */
const andThen = (job, ...last) => ({ jobs: [job], isForReal: true, last });
const paidRequest = { ...requested, first: [...requested.first, backUp, runs(approves())] };
const approvers = [approves(), approves({ inConsole: true })];

/** `first` sets the scene and `last` follows the job. Without a `change`, the clash is there from the start. */
const clashes = {
  'read-only': { jobs: [dialog(30), send(30)], isReadOnly: true },
  'a faulty policy': { jobs: [dialog(30)], change: gains({ 'no-such-rule': 1 }) },
  damage: { first: [runs(send(40))], jobs: bonuses(30), change: [{ is: 'damage', which: 0, how: 'scribbled' }] },
  "one's own request": { ...requested, jobs: [approves({ isOwn: true }), approves({ isOwn: true, inConsole: true })] },
  'named approvers': { ...requested, jobs: [approves({ inConsole: true })], change: gains({ approvers: 'night' }) },
  'a rejection': {
    ...requested,
    jobs: [approves(), approves({ inConsole: true })],
    change: [runs({ is: 'rejectRequest', which: 0 })],
  },
  'a blind sweep': {
    orders: [order('up', 30)],
    jobs: [true, false].map((forgetsReceipts) => ({ is: 'orders', direction: 'up', by: 'sweep', forgetsReceipts })),
  },
  'a file again': {
    jobs: [file(pays(30), pays(30), pays(40, other))],
    isForReal: true,
    last: [{ is: 'retry', which: 0, steps: 'all', isDry: true }],
  },
  'a payment in doubt': { jobs: bonuses(30), change: [runs(dialog(30), replyLost('late'))] },
  'an order in doubt': { ...withdrawal, change: [runs(oneOrder('down'), replyLost('never'))] },
  'a late retry': {
    first: [runs(send(30), replyLost('late')), waits(11 * minute), runs({ is: 'resolve' }), waits(11 * minute)],
    jobs: [send(40)],
    isForReal: true,
    last: [{ is: 'retry', which: 0, steps: 'all' }],
  },
  // One step on, its order has been read again and is not yet claimed.
  'a rival approval': {
    ...withdrawal,
    jobs: [byIds('down')],
    change: [{ is: 'resume', which: 0, steps: 1 }, runs(oneOrder('down'))],
  },
  'a rival list': { ...withdrawal, jobs: [oneOrder('down')], change: [runs(list('ids'))] },
  'a line in doubt': {
    orders: [order('up', 30)],
    first: [
      runs(statement, replyLost('late')),
      { is: 'playerEdits', which: 0, field: 'balance' },
      { is: 'newOrder', ...order('up', 30) },
    ],
    // Without its reference it is not the very same line, which the record's own rule would refuse.
    jobs: [{ ...statement, keepsRefs: false }, statement],
    isForReal: true,
  },
  'a hold': { ...withdrawal, change: [{ is: 'hold', which: 0 }] },
  'an exclusion': {
    orders: [order('up', 30)],
    jobs: [...approvals('up'), ...bonuses(30).map(accepting('standing'))],
    change: [runs({ is: 'exclude', user })],
  },
  'a new cap': {
    orders: [order('up', 130)],
    jobs: [oneOrder('up'), byIds('up'), ...bonuses(130)],
    change: [{ is: 'cap', user }],
  },
  'a cap used by a top-up': {
    capped: [user],
    orders: [order('up', 70), order('up', 40)],
    jobs: approvals('up', 1),
    change: onServer({ is: 'colleagueSettles', which: 0, approves: true }),
  },
  'a cap used by a bonus': { capped: [user], jobs: [dialog(70), send(70), file(pays(70))], change: [runs(dialog(40))] },
  'a new line for two': { jobs: [dialog(70)], change: gains(twoOperators) },
  'two bonuses above the line': { policy: twoOperators, jobs: sends(30), change: [runs(send(10))] },
  'a short balance': { ...withdrawal, change: playerIs('loses') },
  'no account': {
    orders: [order('down', 70, { terms: { payNo: '' } })],
    jobs: [accepting('balance')(byIds('down')), accepting('noPayee')(byIds('down')), ...approvals('down').reverse()],
  },
  'an unbound account': { ...withdrawal, change: playerIs('unbinds') },
  'another name': {
    orders: [order('up', 30, { age: 10 * day, terms: { payName: '赵六' } }), order('down', 70)],
    jobs: approvals('down'),
    change: onServer({ is: 'colleagueSettles', which: 0, approves: true }),
  },
  'a ban': { ...withdrawal, jobs: [...approvals('down'), ...bonuses(30)], change: playerIs('banned') },
  'a ban and a payment': {
    jobs: [dialog(30)],
    change: [{ is: 'playerChanges', user, how: 'banned' }, runs({ ...send(40), method: 'points deduct' })],
  },
  // One step on, the first of its players has been looked up.
  'a slow look-up': {
    first: [runs(file(pays(30), pays(30, other)), { steps: 1 }), ...playerIs('banned')],
    jobs: [{ is: 'watch' }],
    isForReal: true,
  },
  'signs of harm': { jobs: bonuses(30), change: playerIs('chases') },
  'a slip': {
    rebates: [{ payment: pays(30), age: 0 }],
    jobs: [null, ['slip']].map((accept) => ({ is: 'revisedRebate', which: 0, amount: 70, accept })),
  },
  'a repeat': { jobs: sends(30), change: [runs(dialog(30))] },
  'a large amount': { settings: ownLimits, jobs: [send(70), dialog(70)] },
  'a large total': { settings: { 'max-total': 60 }, jobs: [file(pays(40), pays(30)), dialog(70)] },
  'too many': { settings: { 'max-count': 1 }, jobs: [file(pays(40), pays(30, other))] },
  'none at all': { settings: { 'max-count': 0 }, jobs: [dialog(30)] },
  "the day's total": { settings: { 'max-daily-total': 60 }, jobs: bonuses(30), change: [runs(send(40, other))] },
  "the owner's amount": { settings: ownLimits, jobs: [typed(dialog(70))], change: gains({ 'max-amount': 50 }) },
  "the owner's total": { settings: { 'max-total': 60 }, jobs: [typed(dialog(70))], change: gains({ 'max-total': 60 }) },
};

/** The same, where the record comes to lack something. */
const losses = {
  'a deleted record': { first: [runs(send(40))], jobs: bonuses(30), change: [deleted] },
  'an older record': { ...withdrawal, first: [backUp, runs(send(40))], change: [older] },
  'a file after a repair': andThen(twins, loses('folder'), repair, again({ isDry: true })),
  'a file after a restore': { first: [backUp], ...andThen(twins, runs({ is: 'restore', which: 0 })) },
  'a file after a rollback': andThen(twins, rolledBack, again({ isDry: true })),
  'an edited file': andThen(twins, again({ edit: 40 })),
  'an edited file on a second host': andThen(twins, { is: 'secondHost', which: 0, edit: 40 }),
  'half of two twins': {
    first: [runs(twins, { troubles: { ...noTroubles, writes: [null, { commits: 'never', reply: 'lost' }] } })],
    ...andThen({ is: 'watch' }, { is: 'secondHost', which: 0, stays: true }),
  },
  'a second host': { jobs: [file(pays(30))], change: [{ is: 'secondHost', which: 0 }] },
  // A bonus would be held all the same, by the check for signs of harm.
  'a server that cannot be read': andThen(
    { ...twins, method: 'points deduct' },
    rolledBack,
    again({ troubles: unreadable }),
  ),
  'a server without remarks': { server: 'dropsRemarks', ...andThen(twins, deleted, repair, again({ isDry: true })) },
  'a server that gives a month': { server: 'givesAMonth', ...andThen(file(pays(30)), waits(20 * day), rolledBack) },
  'a payment on its way': {
    first: [runs(file(pays(30)), replyLost('late')), deleted],
    ...andThen({ is: 'repair' }, again()),
  },
  'a request after a rollback': { ...paidRequest, jobs: approvers, first: [...paidRequest.first, rolledBack] },
  'a request after a repair': { ...paidRequest, jobs: approvers, first: [...paidRequest.first, older, repair] },
  'a line after a rollback': {
    orders: [order('up', 30)],
    ...andThen(statement, rolledBack, { is: 'newOrder', ...order('up', 30) }, again()),
  },
  'a payment from the web client': {
    jobs: [file(pays(30))],
    change: onServer({ is: 'colleaguePays', payment: pays(30) }),
  },
  'a repeat after a repair': { first: [runs(send(30)), deleted, repair], jobs: sends(30) },
  'a power cut': {
    first: [runs(twins, { steps: 'review' })],
    ...andThen({ is: 'watch' }, { is: 'resume', which: 0, steps: 5 }, { is: 'powerCut' }),
  },
};

const resumes = (steps) => ({ is: 'resume', which: 0, steps });
const powerCut = { is: 'powerCut' };
const oneWithdrawal = { orders: withdrawal.orders };
const [refund, retry] = ['refund', 'retryTransfer'].map((is) => ({ is, which: 0 }));
const bothFronts = (job) => [job, { ...job, inConsole: true }];
const worksThrough = (...failing) => [{ is: 'pays', failing }, runs({ is: 'mark' })];
const failed = [runs(list('ids')), ...worksThrough(0)];
const owed = (more) => runs(list('ids', { fileFails: 'open', ...more }));
const listsOwed = runs(list('owed'));
/** The next step commits the list. */
const aboutToList = [owed(), runs(list('owed'), { steps: 'review' }), resumes(9)];
const lists = [list('ids'), list('console')];
const forReal = (first, jobs, more) => ({ ...oneWithdrawal, first, jobs, isForReal: true, ...more });

/** Every story ends with one more list, which is paid. */
const transfers = {
  'two lists of what is owed': forReal([owed()], [list('owed'), list('console')], { change: [listsOwed] }),
  'two lists of what is owed, at the last moment': forReal(aboutToList, [list('owed')]),
  'a list without its file': forReal([], [list('ids', { fileFails: 'rename' })]),
  'an edit as it is approved': forReal([], [list('ids', { meetsEdit: 'balance' })], { last: [runs(refund)] }),
  'a cancelled withdrawal': forReal([], lists, { change: [{ is: 'playerEdits', which: 0, field: 'state' }] }),
  'a late approval': forReal([runs(list('ids'), replyLost('late'))], lists),
  'an approval by hand': forReal([runs(list('ids'), replyLost('never')), { is: 'approvedByHand' }], [list('owed')]),
  'a list through a second operator': forReal([runs(list('ids'))], approvers, { policy: twoOperators }),
  'a bounce': forReal([runs(list('ids')), ...worksThrough(), { is: 'bounces', which: 0 }, ...worksThrough()], [retry]),
  'a refund meets a retry': forReal(failed, bothFronts(refund), { change: [runs(retry)] }),
  'a retry meets a refund': forReal(failed, bothFronts(retry), { change: [runs(refund, replyLost('late'))] }),
  'a refund in doubt': forReal([...failed, runs(refund, replyLost('late'))], [{ ...retry, accept: ['repeat'] }], {
    last: [listsOwed],
  }),
  'a refund through a second operator': forReal([...failed, ...gains(twoOperators), runs(refund)], approvers, {
    change: [runs(retry)],
  }),
  'a failure that is old news': forReal([runs(list('ids')), { is: 'pays', failing: [0] }], [{ is: 'mark' }], {
    change: [runs({ is: 'mark' }), runs(retry), listsOwed, { is: 'pays', failing: [] }],
    last: [runs(refund)],
  }),
  'a lost list': forReal([runs(list('ids')), deleted, repair], lists),
  'a list since the backup': forReal([owed(), backUp, listsOwed, older, repair], [list('owed')]),
  'an edit, and then a repair': forReal([], [refund], {
    first: [
      runs(list('ids', { meetsEdit: 'balance' }), replyLost('late')),
      waits(3 * minute),
      runs({ is: 'resolve' }),
      backUp,
      runs(send(40)),
      older,
      repair,
      ...worksThrough(0),
    ],
  }),
  'a list during a restore': forReal([backUp], [{ is: 'restore', which: 0, asks: true }], { change: [owed()] }),
  // Five steps on, its approval is claimed and has not left.
  'an approval that stands still': forReal(
    [runs(list('console'), { steps: 'review' }), resumes(5), deleted, waits(3 * minute), repair],
    [{ is: 'watch' }],
  ),
  // Three steps on, its file has its name.
  'a backup during a list': forReal([...aboutToList, backUp, resumes(3), powerCut, older], [list('owed')]),
  'a refund since the backup': forReal([...failed, backUp, runs(refund), rolledBack], [retry, refund]),
};

function storyOf({ jobs, first = [], change = [], last = [], isReadOnly, isForReal, ...scene }, isBetween, chosen) {
  const { start, meanwhile = [], after = [], startsAt = '12:00', wrongClock = 'host', server } = chosen;
  const isDry = start.isDry && !isBetween && !isForReal;
  const job = { ...start, isDry, isReadOnly, steps: isBetween ? 'review' : 'all' };
  const clash = isBetween
    ? [job, ...change, ...meanwhile, { is: 'resume', which: 0, steps: 'all' }]
    : [...change, ...meanwhile, job];
  const empty = { server, settings: {}, policy: {}, capped: [], orders: [], rebates: [] };
  return { ...empty, ...scene, startsAt, wrongClock, events: [...first, ...clash, ...last, ...after] };
}

const others = sometimes(fc.array(event, { maxLength: 4, size: 'max' }), 2).map((events) => events ?? []);

const byChance = ({ jobs }) =>
  fc.record({
    ...clocks,
    server,
    start: tagged('start', {
      job: fc.constantFrom(...jobs),
      manner,
      troubles: sometimes(troubles, 4).map((chosen) => chosen ?? noTroubles),
      isDry: fc.boolean(),
    }),
    meanwhile: others,
    after: others,
  });

const timingsOf = (kinds) =>
  Object.entries(kinds).flatMap(([name, clash]) => [
    { name, clash, isBetween: false },
    ...(clash.change ? [{ name: `${name}, after the review`, clash, isBetween: true }] : []),
  ]);

const storiesOf = ({ clash, isBetween }) => byChance(clash).map((chosen) => storyOf(clash, isBetween, chosen));

export const collisions = timingsOf(clashes).map((timing) => ({ name: timing.name, stories: storiesOf(timing) }));

/** These are long, so a round draws only some of them. */
export const lossCollisions = fc.oneof(...timingsOf({ ...losses, ...transfers }).map(storiesOf));

/** With nothing left to chance, so that no seed misses one: the first job, and for real the last if nothing changes. */
export const bareCollisions = timingsOf({ ...clashes, ...losses, ...transfers }).flatMap(
  ({ name, clash, isBetween }) => {
    const { jobs, change, isForReal } = clash;
    const starts = [runs(jobs[0], { isDry: true }), ...(change || isForReal ? [] : [runs(jobs.at(-1))])];
    return starts.map((start) => ({ name, stories: fc.constant(storyOf(clash, isBetween, { start })) }));
  },
);

/** The job goes each number of steps past its review, and the power fails. The last of them is past its end. */
const dying = (name, first, job, steps) =>
  Array.from({ length: steps + 1 }, (_, step) => {
    const events = [...first, runs(job, { steps: 'review' }), resumes(step), powerCut];
    const clash = forReal(events, [], { last: [runs(retry), runs(refund)] });
    const story = { ...storyOf(clash, false, { start: runs({ is: 'mark' }) }), isPastLastStep: step === steps };
    return { name: `${name} dies at step ${step}`, stories: fc.constant(story) };
  });

export const crashes = [
  ...dying('a list', [], list('ids'), 17),
  ...dying('a refund', failed, refund, 8),
  ...dying('a retry', failed, retry, 8),
];
