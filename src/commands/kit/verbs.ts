import type { Command } from 'commander';
import type { Phrase } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import { subcommand, withExamples } from './usage.ts';

/** Makes a subcommand, given as `set <id>`, with the arguments of its examples. */
export type Verb = (usage: string, about: Phrase, ...examples: string[]) => Command;

export function verbsOf(parent: Command, context: Context, ...examples: string[]): Verb {
  const whole = (line: string) => `${parent.name()} ${line}`.trim();
  withExamples(parent, context, ...examples.map(whole));
  return (usage, about, ...given) =>
    subcommand(
      parent,
      context,
      usage,
      about,
      ...(given.length > 0 ? given : ['']).map((line) => whole(`${usage.split(' ')[0]} ${line}`)),
    );
}
