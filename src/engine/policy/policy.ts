// The owner's rules for every account on this host.
import { lstatSync } from 'node:fs';
import type { Money } from '../../domain/money.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Rule, RuleName, Rules } from './file.ts';

export interface PolicyFiles {
  /** It need not exist. */
  system?: string | undefined;
  /** `LOTDESK_POLICY`. */
  extra?: string | undefined;
}

export const isStricter = (value: unknown, than: unknown): boolean =>
  typeof value === 'number' ? value < Number(than) : Boolean((than as Partial<Money>).exceeds?.(value as Money));

/** One that cannot be looked for may well be there. */
function mayExist(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}

export class Policy {
  /** Why it may have rules that we do not know. While there is one, nothing is written. */
  faults: readonly Phrase[] = [];
  /** The system's first. */
  private rules: readonly Rule[] = [];

  constructor(readonly files: PolicyFiles = {}) {}

  get paths(): string[] {
    const { system, extra } = this.files;
    return [...(system && mayExist(system) ? [system] : []), ...(extra ? [extra] : [])];
  }

  /** Every write begins with this, so a console that has been open for days obeys today's rules. */
  async load(): Promise<void> {
    const read = await Promise.all(this.paths.map(async (path) => (await import('./file.ts')).readPolicyFile(path)));
    this.rules = read.flatMap(({ rules }) => rules);
    this.faults = read.flatMap(({ faults }) => faults);
  }

  all<Name extends RuleName>(name: Name): Rule<Name>[] {
    return this.rules.filter((rule): rule is Rule<Name> => rule.name === name);
  }

  /** The lowest of limits, and otherwise the system's. */
  ruling<Name extends RuleName>(name: Name): Rule<Name> | undefined {
    const [first, second] = this.all(name);
    return first && second && isStricter(second.value, first.value) ? second : first;
  }

  value<Name extends RuleName>(name: Name): Rules[Name] | undefined {
    return this.ruling(name)?.value;
  }
}
