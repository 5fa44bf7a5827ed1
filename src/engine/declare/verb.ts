import type { Phrase } from '../../text/phrase.ts';
import type { Draft } from './fields.ts';

/** A subcommand. */
export interface Verb {
  /** As `set <id>`. */
  usage: string;
  about: Phrase;
  /** The arguments of each example. */
  examples: readonly string[];
  /** For an editor: the text that the verb itself stands for, in place of flags, as `{ state: 'on' }` for `enable`. */
  sets?: Draft;
  /** For an editor: it prints the row. */
  shows?: boolean;
  /** It cannot be undone, so it takes `--confirm`. */
  confirms?: boolean;
  /** Follows its help. */
  note?: Phrase;
}

export const verb = (usage: string, about: Phrase, ...examples: string[]): Verb => ({ usage, about, examples });

/** A verb for each state, as `{ enable: ['on', about] }`. */
export const stateVerbs = (example: string, verbs: Record<string, readonly [string, Phrase]>): Verb[] =>
  Object.entries(verbs).map(([name, [state, about]]) => ({ ...verb(`${name} <id>`, about, example), sets: { state } }));
