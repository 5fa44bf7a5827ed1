// Whatever can stop a change is a guard. This is how one is declared; `judge.ts` runs the list.
import type { Money } from '../../domain/money.ts';
import type { Intent } from '../../state/record/entry.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import type { Front } from './front.ts';
import type { History } from './history.ts';
import type { Change, CheckResult, Plan, Tag, Verdict } from './plan.ts';

/** What a guard may look at, beside the facts that it asked the server for. */
export interface Scene {
  session: Session;
  plan: Plan;
  front: Front;
  stage: 'review' | 'claim';
  /** Our own record as it is just now. At the claim, no other process can write to it. */
  history: History;
  /** What this plan moves for the same player before this change, and the record does not show yet. */
  ahead(change: Change): Money;
}

export interface Answer extends Omit<CheckResult, 'code'> {
  /** This hit only shows, although others of its guard stop the change. */
  isMild?: boolean;
  /** In place of `held` with its text. */
  verdict?: Verdict;
  /** The change becomes a request for a second operator. */
  asks?: boolean;
  /** What a person types to pass it, if not the amount. */
  figure?: string;
  /** Tells one hit from another: passing one in the console passes no other that comes up later. */
  instance?: string;
  /** For the change's journal entry. */
  journal?: Partial<Intent>;
}

export const hit = (text: Phrase): Answer => ({ result: 'hit', text });
export const clear = (text: Phrase): Answer => ({ result: 'clear', text });
export const stopWith = (verdict: Verdict): Answer => ({ ...hit(verdict.message), verdict });

interface Declared {
  code: string;
  /**
   * `console`: a person at one item, by typing its amount. `accept`: the same, or a script with `--accept`.
   * `default`: it only shows, and stops a script under `--hold-flagged` alone.
   */
  passedBy: 'nobody' | 'console' | 'accept' | 'default';
  /** Its row in the manual. */
  stops: string;
  when: string;
  /** For a script's result: the way past a `console` guard, or another way past an `accept` one. */
  wayOut?: Phrase;
}

export interface ItemGuard<Subject = unknown, Facts = unknown> extends Declared {
  /** A guard with a label is a check: its answer is shown and journalled, whatever it is. */
  label?: Phrase;
  appliesTo(change: Change, scene: Scene): Subject | undefined | false;
  /** The subjects that it is asked about, and does not stop. */
  onlyShows?(subject: Subject): boolean;
  /** It stops a request too. Other guards that `--accept` passes are left to whoever approves the request. */
  stopsRequest?: boolean;
  /** The server's facts. They are read before the claim takes the record's lock. */
  needs?(subject: Subject, scene: Scene): Promise<Facts> | Facts;
  /** It waits for nothing. If it throws, or `needs` did, it could not be checked. */
  check(subject: Subject, facts: Facts, scene: Scene): Answer | undefined;
}

/** It stops the whole run. Ahead of the item guards in the list it gets every change; behind them, those that go. */
export interface RunGuard extends Declared {
  checkAll(changes: readonly Change[], scene: Scene): Phrase | undefined | false;
}

export type Guard = ItemGuard | RunGuard;

// A guard is given the session, so the session cannot import the guard's type.
declare module '../session.ts' {
  interface SessionOptions {
    /** The one list, in its order. Only a write or a review loads it. */
    guards(): Promise<readonly Guard[]>;
  }
}

export const defineGuard = <Subject, Facts = undefined>(guard: ItemGuard<Subject, Facts>): ItemGuard => guard;

export const defineRunGuard = (guard: RunGuard): RunGuard => guard;

/** Something that a change can be, for the guards of one area. The engine carries it and does not look inside. */
export function defineTrait<Value>() {
  const trait = (value: Value): Tag => ({ trait, value });
  const all = ({ traits = [] }: Pick<Change, 'traits'>) =>
    traits.filter((tag) => tag.trait === trait).map(({ value }) => value as Value);
  return Object.assign(trait, { all, of: (change: Pick<Change, 'traits'>): Value | undefined => all(change)[0] });
}

export const withTrait = (change: Change, tag: Tag): Change => ({ ...change, traits: [...(change.traits ?? []), tag] });
