import type { Command } from 'commander';
import { type Id, parseId } from '../domain/ids.ts';
import type { AnyEditor } from '../operations/edit/editor.ts';
import type { Session } from '../operations/session.ts';
import type { Phrase } from '../text/phrase.ts';
import type { Context } from './context.ts';
import { editCommand } from './edit.ts';
import { subcommand, withExamples } from './usage.ts';

/** Makes a noun's subcommands. Each is given as `set <id>`, with the arguments of an example. */
export function verbsOf(parent: Command, context: Context, ...examples: string[]) {
  const whole = (line: string) => `${parent.name()} ${line}`.trim();
  withExamples(parent, context, ...examples.map(whole));
  const verb = (usage: string, about: Phrase, ...given: string[]) =>
    subcommand(
      parent,
      context,
      usage,
      about,
      ...(given.length > 0 ? given : ['']).map((line) => whole(`${usage.split(' ')[0]} ${line}`)),
    );

  /** A verb that turns a record on, and one that turns it off. */
  const switches = (verbs: Record<string, Phrase>, example: string, editor: ById) => {
    for (const [index, [name, about]] of Object.entries(verbs).entries()) {
      editCommand(verb(`${name} <id>`, about, example), context, {
        fields: {},
        fixed: { state: index ? 'off' : 'on' },
        editor,
      });
    }
  };
  return { verb, switches };
}

type ById = (session: Session, operands: string[]) => AnyEditor | Promise<AnyEditor>;

export const byId =
  (editor: (id: Id, session: Session) => AnyEditor | Promise<AnyEditor>): ById =>
  (session, [id = '']) =>
    editor(parseId(id), session);
