import type { Command } from 'commander';
import type { Text } from '../../text/phrase.ts';
import type { Context } from './context.ts';

/** Gives a top-level command its arguments, flags and subcommands. */
export type Define = (command: Command, context: Context) => void;

export interface Noun {
  name: string;
  about: Text;
  /** Only the noun that is run gets loaded, which keeps start-up short. */
  load(): Promise<Define>;
}

export const noun = (name: string, about: Text, load: Noun['load']): Noun => ({ name, about, load });
