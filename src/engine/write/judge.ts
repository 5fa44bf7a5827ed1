// Runs the list of guards. The review and the claim each make a judge, over the same list.
import { explain, GuardError, SignedOutError } from '../../domain/errors.ts';
import { Money } from '../../domain/money.ts';
import { inPool } from '../../domain/pool.ts';
import type { Intent } from '../../state/record/entry.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { recordOf } from '../record/entries.ts';
import type { Session } from '../session.ts';
import { type Front, isSingleInConsole } from './front.ts';
import type { Answer, Guard, ItemGuard, RunGuard, Scene } from './guard.ts';
import { History } from './history.ts';
import { type Change, type CheckResult, held, type Plan, type Verdict } from './plan.ts';

/** One carrying-out of a plan. */
export interface Run {
  session: Session;
  plan: Plan;
  front: Front;
  guards: readonly Guard[];
}

/** A guard's no. */
export interface Objection extends Answer {
  guard: Guard;
}

export interface Judgement {
  /** Why it does not go. */
  verdict?: Verdict | undefined;
  /** Why it goes only as a request. */
  request?: Verdict | undefined;
  /** What a person at the console must pass for it to go. */
  toPass: Objection[];
  /** The codes of what was passed. */
  passed: string[];
  checks: CheckResult[];
  /** Whatever is not known to be clear. */
  flags: Phrase[];
  /** The labels of the checks that were made, and of those that were not, or not yet. */
  checked: Phrase[];
  unchecked: Phrase[];
  journal: Partial<Intent>;
}

/** What `needs` came to, by change and guard: each gives the facts, or throws what the read threw. */
export type Readings = Map<Change, Map<Guard, () => unknown>>;

/** Each change's guards read together, so this many changes keep several times as many requests going. */
const changesAtOnce = 12;

const isItemGuard = (guard: Guard): guard is ItemGuard => 'check' in guard;
const isRunGuard = (guard: Guard): guard is RunGuard => 'checkAll' in guard;

export const canStop = (guard: ItemGuard, subject: unknown): boolean =>
  guard.passedBy !== 'default' && !guard.onlyShows?.(subject);

/** A script that asks nobody is spared the reads of what would only show. */
const showsAll = ({ asks, dryRun, holdFlagged, checksAll }: Front) => asks || dryRun || holdFlagged || checksAll;

const notChecked = ({ label }: ItemGuard, error: unknown): Answer => ({
  result: 'unknown',
  text: joined([label, t('未能查明：', 'could not be checked:'), explain(error)]),
});

const isSame = (one: Objection, other: Objection) =>
  one.guard === other.guard && one.result === other.result && one.instance === other.instance;

const queueOf = ({ userId, probe }: Change) => `${userId} ${probe?.kind === 'order' ? probe.direction : ''}`;

function wayPast([first, ...others]: readonly [Objection, ...Objection[]], { plan, front }: Scene): Phrase | undefined {
  const { passedBy, wayOut } = first.guard;
  if (passedBy === 'nobody') return undefined;
  if (front.name === 'console') {
    const isLeftOut = isItemGuard(first.guard) && !isSingleInConsole(plan, front);
    return isLeftOut ? t('核实后可单独处理', 'once you have checked it, it can go by itself') : undefined;
  }
  if (passedBy === 'console') return wayOut;
  const guards = [first, ...others].map(({ guard }) => guard);
  if (guards.some((guard) => guard.passedBy !== 'accept'))
    return t('因 --hold-flagged 留给人工', 'left to a person by --hold-flagged');
  const codes = [...new Set(guards.map(({ code }) => code))].join();
  return joined([t(`核实后可加 --accept ${codes}`, `once you have checked it, add --accept ${codes}`), wayOut], '');
}

/** The first objection names the result. Those that a person may pass are all told, so that one look settles them. */
function verdictFor(objections: readonly [Objection, ...Objection[]], scene: Scene): Verdict {
  const [{ guard, verdict }] = objections;
  const told = guard.passedBy === 'nobody' ? objections.slice(0, 1) : objections;
  const message = joined([...told.map(({ text }) => text), wayPast(objections, scene)], t('；', '; '));
  return { ...(verdict ?? held(message)), guard: guard.code };
}

const isAny = <Item>(items: readonly Item[]): items is [Item, ...Item[]] => items.length > 0;

/** It reads the record once, so it serves one moment. */
export class Judge {
  hasAskedServer = false;
  private readonly scene: Scene;
  private readonly itemGuards: ItemGuard[];
  private readonly ahead = new Map<string, Money>();

  /** `typed`: what a person has passed in the console. */
  constructor(
    private readonly run: Run,
    stage: Scene['stage'],
    private readonly readings: Readings = new Map(),
    private readonly typed: readonly Objection[] = [],
  ) {
    const { session, plan, front, guards } = run;
    const ahead = (change: Change) => this.ahead.get(queueOf(change)) ?? Money.zero;
    this.scene = { session, plan, front, stage, history: new History(session), ahead };
    this.itemGuards = guards.filter(isItemGuard);
  }

  get history(): History {
    return this.scene.history;
  }

  /** Reads what the wanted guards need for one change, side by side. It never fails. */
  async read(change: Change, isWanted: typeof canStop, onRead?: () => void): Promise<void> {
    const own = this.readings.get(change) ?? new Map<Guard, () => unknown>();
    const reads = this.itemGuards.map(async (guard) => {
      const subject = guard.needs && !own.has(guard) && guard.appliesTo(change, this.scene);
      if (!subject || !isWanted(guard, subject) || !this.isAsked(guard, subject)) return;
      this.readings.set(change, own);
      try {
        const asked = guard.needs?.(subject, this.scene);
        this.hasAskedServer ||= asked instanceof Promise;
        const facts = await asked;
        own.set(guard, () => facts);
      } catch (error) {
        own.set(guard, () => {
          throw error;
        });
      }
      onRead?.();
    });
    await Promise.all(reads);
  }

  readAll(changes: readonly Change[], isWanted: typeof canStop, onRead?: () => void): Promise<void> {
    return inPool(changes, changesAtOnce, (change) => this.read(change, isWanted, onRead));
  }

  /** The run guards that come first. It throws if one stops the run, and gives the codes that were passed. */
  requirePlan(): string[] {
    const { guards, plan } = this.run;
    const passed: string[] = [];
    for (const guard of guards.slice(0, guards.findIndex(isItemGuard)).filter(isRunGuard)) {
      const found = this.sorted(this.objectionsTo(plan.changes, [guard]));
      if (isAny(found.standing)) throw new GuardError(verdictFor(found.standing, this.scene).message);
      passed.push(...found.passed);
    }
    return passed;
  }

  /** The run guards that come last, on what would leave. */
  onTotals(leaving: readonly Change[]): Pick<Judgement, 'verdict' | 'toPass' | 'passed'> {
    const { guards } = this.run;
    const last = guards.slice(guards.findIndex(isItemGuard)).filter(isRunGuard);
    const { standing, toPass, passed } = this.sorted(this.objectionsTo(leaving, last));
    return { verdict: isAny(standing) ? verdictFor(standing, this.scene) : undefined, toPass, passed };
  }

  /** The same, where its verdict stops the whole run. */
  requireTotals(leaving: readonly Change[]): Pick<Judgement, 'toPass' | 'passed'> {
    const { verdict, ...rest } = this.onTotals(leaving);
    if (!verdict) return rest;
    throw new GuardError(joined([verdict.message, t('未发送任何内容', 'nothing was sent')], t('；', '; ')));
  }

  /** As far as the list goes without the server: an item that stops here costs no read. */
  onItemWithoutServer(change: Change): Judgement {
    const needsServer = (guard: ItemGuard) => guard.needs && guard.appliesTo(change, this.scene);
    const end = this.itemGuards.findIndex(needsServer);
    return this.onItem(change, undefined, end < 0 ? this.itemGuards : this.itemGuards.slice(0, end));
  }

  /** `request`: it was shown as a request, and so stays one. */
  onItem(change: Change, request?: Verdict, guards = this.itemGuards): Judgement {
    const judgement: Judgement = { ...unjudged(change), flags: [], request };
    const objections: Objection[] = [];
    for (const guard of guards) {
      const subject = guard.appliesTo(change, this.scene);
      if (!subject) continue;
      const answer = this.isAsked(guard, subject) ? this.answerOf(guard, subject, change) : 'unread';
      if (answer === 'unread') {
        if (guard.label) judgement.unchecked.push(guard.label);
        continue;
      }
      if (!answer) continue;
      const { result, text, asks, isMild } = answer;
      Object.assign(judgement.journal, answer.journal);
      if (guard.label) {
        judgement.checked.push(guard.label);
        judgement.checks.push({ code: guard.code, result, text });
        if (result !== 'clear') judgement.flags.push(text);
      }
      if (asks) judgement.request ??= { ...held(text), guard: guard.code };
      if (asks || result === 'clear') continue;
      const isForApprover = judgement.request && guard.passedBy === 'accept' && !guard.stopsRequest;
      const stops = canStop(guard, subject) && !isMild && !isForApprover;
      if (stops || this.scene.front.holdFlagged) objections.push({ ...answer, guard });
    }
    const { standing, toPass, passed } = this.sorted(objections);
    const verdict = isAny(standing) ? verdictFor(standing, this.scene) : undefined;
    return { ...judgement, flags: [...judgement.flags, ...(change.flags ?? [])], verdict, toPass, passed };
  }

  /** It leaves, and so counts against the player's next change. */
  letThrough(change: Change): void {
    this.ahead.set(queueOf(change), Money.sum([this.scene.ahead(change), change.amount]));
  }

  private isAsked(guard: ItemGuard, subject: unknown): boolean {
    return Boolean(showsAll(this.scene.front)) || canStop(guard, subject);
  }

  private answerOf(guard: ItemGuard, subject: unknown, change: Change): Answer | undefined | 'unread' {
    const reading = this.readings.get(change)?.get(guard);
    const stops = canStop(guard, subject);
    if (guard.needs && !reading) {
      const isDue = stops && this.scene.stage === 'claim';
      return isDue ? notChecked(guard, new Error('its facts were not read')) : 'unread';
    }
    try {
      return guard.check(subject, reading?.(), this.scene);
    } catch (error) {
      // A record that cannot be read, or a lapsed sign-in, is not about this one item.
      const endsRun = error instanceof GuardError || error instanceof SignedOutError;
      if (!guard.label || (endsRun && stops && this.run.plan !== onlyLooking)) throw error;
      return notChecked(guard, error);
    }
  }

  private objectionsTo(changes: readonly Change[], guards: readonly RunGuard[]): Objection[] {
    return guards.flatMap((guard) => {
      const text = guard.checkAll(changes, this.scene);
      return text ? [{ result: 'hit', text, guard } as const] : [];
    });
  }

  private sorted(objections: readonly Objection[]) {
    const { plan, front, stage } = this.scene;
    const isPassed = (objection: Objection) =>
      (objection.guard.passedBy === 'accept' && front.accept?.includes(objection.guard.code)) ||
      this.typed.some((typed) => isSame(typed, objection));
    const open = objections.filter((objection) => !isPassed(objection));
    const mayBeTyped = ({ guard }: Objection) =>
      stage === 'review' && guard.passedBy !== 'nobody' && isSingleInConsole(plan, front);
    return {
      standing: open.filter((objection) => !mayBeTyped(objection)),
      toPass: open.filter(mayBeTyped),
      passed: objections.filter(isPassed).map(({ guard }) => guard.code),
    };
  }
}

/** For a change that no guard was asked about. */
export const unjudged = ({ flags = [] }: Change): Judgement => ({
  toPass: [],
  passed: [],
  checks: [],
  flags: [...flags],
  checked: [],
  unchecked: [],
  journal: {},
});

const recordInTrouble = t(
  '记录有问题，搁置、排除和限额未能查明',
  'The record is in trouble, so holds, exclusions and limits are not known',
);

const onlyLooking: Plan = { action: '', title: '', changes: [] };

/** What the checks would say of a change, for a person who is looking into it. It never fails. */
export async function checksOf(session: Session, about: Omit<Change, 'label' | 'send'>): Promise<CheckResult[]> {
  const guards = (await session.options.guards()).filter((guard) => isItemGuard(guard) && guard.label);
  const front: Front = { name: 'console', asks: true };
  const judge = new Judge({ session, plan: onlyLooking, front, guards }, 'review');
  const change = { ...about, label: '', send: async () => false };
  await judge.read(change, () => true);
  const warning = recordOf(session).warning();
  // Some of the checks rest on the record, and one that is lost would have them all clear.
  const doubt: CheckResult[] = warning ? [{ code: 'record', result: 'unknown', text: recordInTrouble }] : [];
  return [...doubt, ...judge.onItem(change).checks];
}
