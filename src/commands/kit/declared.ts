// The subcommands that a list declares: its own, its editors' and its actions'.
import type { Command } from 'commander';
import { findIn, type List } from '../../engine/declare/list.ts';
import type { Verb } from '../../engine/declare/verb.ts';
import type { Session } from '../../engine/session.ts';
import type { Context } from './context.ts';
import { editCommand, showCommand } from './edit.ts';
import { listCommand } from './list.ts';
import type { Define } from './noun.ts';
import { type AddVerb, verbsOf } from './usage.ts';
import { actionCommand, addConfirmFlag } from './write.ts';

export function addListVerbs<Row extends object, Filter>(
  addVerb: AddVerb,
  context: Context,
  list: List<Row, Filter>,
): void {
  const commandOf = ({ usage, about, examples, confirms, note }: Verb): Command => {
    const command = addVerb(usage, about, ...examples);
    if (note) command.addHelpText('after', `\n${context.io.say(note)}`);
    return confirms ? addConfirmFlag(command, context) : command;
  };
  const rowOf = (session: Session, [typed = '']: string[]) => findIn(session, list, typed);

  if (list.verb) listCommand(commandOf(list.verb), context, list);
  for (const { editor: declared, fields = {}, verbs = [] } of list.editors ?? []) {
    const isForRow = typeof declared === 'function';
    const editor = async (session: Session, operands: string[]) =>
      isForRow ? declared(await rowOf(session, operands)) : declared;
    const isNew = !isForRow && declared.siblings !== undefined;
    for (const verb of verbs) {
      if (verb.shows) showCommand(commandOf(verb), context, editor);
      else editCommand(commandOf(verb), context, { fields: verb.sets ? {} : fields, fixed: verb.sets, editor, isNew });
    }
  }
  for (const action of list.actions ?? []) {
    const rows = async (session: Session, operands: string[]) =>
      action.on === 'nothing' ? [] : [await rowOf(session, operands)];
    if (action.verb) actionCommand(commandOf(action.verb), context, action, rows);
  }
}

/** A noun that is nothing but what this list declares. */
export const listNoun =
  <Row extends object, Filter>(list: List<Row, Filter>): Define =>
  (parent, context) =>
    addListVerbs(verbsOf(parent, context, `list ${list.verb?.examples[0] ?? ''}`), context, list);
