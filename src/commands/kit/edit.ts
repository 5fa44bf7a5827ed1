// Declared editors as commands.

import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';

import { masked } from '../../domain/secrets.ts';
import { unreadableIn } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import type { Draft } from '../../engine/declare/fields.ts';
import { type Fields, fieldEntries, fullLabel } from '../../engine/declare/form.ts';
import { type AnyEditor, readSnapshot, type Snapshot } from '../../engine/edit/editor.ts';
import { planEdit } from '../../engine/edit/save.ts';
import { onePage } from '../../engine/export/formats.ts';
import type { Session } from '../../engine/session.ts';
import { joined, labelled, type Say, t } from '../../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { addFieldFlags, attributeOf, draftFromFlags, type Flags, flagName, namingFlags } from './flags.ts';
import { readTextFile } from './input.ts';
import { addRowFlags } from './output-flags.ts';
import { readSecret } from './prompt.ts';
import { reportUnreadable, writeRows } from './rows.ts';
import { addWriteFlags, performWrite, type WriteFlags } from './write.ts';

interface Setting {
  key: string;
  value: string;
  label: string;
}

const column = columnsOf<Setting>();

const settingColumns = [
  column.id('key', t('键', 'Key')),
  column.text('value', t('值', 'Value'), { rank: 9 }),
  column.text('label', t('说明', 'Meaning'), { only: 'screen', rank: 3 }),
];

/** The fields as rows, each value as it would be typed. Secrets are masked. */
function settingRows({ fields, texts }: Snapshot, say: Say): Setting[] {
  return fieldEntries(fields).map(([name, input]) => ({
    key: input.path?.join('.') ?? name,
    value: (input.kind === 'secret' && texts[name] ? masked : texts[name]) ?? '',
    label: say(fullLabel(input)),
  }));
}

const isLong = (kind: string) => kind === 'rich' || kind === 'lines';

function addEditFlags<Values>(command: Command, context: Context, fields: Fields<Values>, isNew: boolean): void {
  const { say } = context.io;
  const entries = fieldEntries(fields);
  // A flag that is left out of an edit has no default: the field keeps its value.
  addFieldFlags(
    command,
    context,
    Object.fromEntries(entries.map(([name, input]) => [name, isNew ? input : { ...input, initial: '' }])),
    { mayLeaveOut: !isNew },
  );
  const secrets = entries.filter(([, { kind }]) => kind === 'secret');
  for (const [name, input] of entries) {
    const flag = `--${flagName(name, input)}`;
    if (isLong(input.kind)) {
      const about = say(joined([input.label, t('从文件读取；- 为标准输入', 'from a file; - is stdin')], '; '));
      command.addOption(new Option(`${flag}-file <file>`, about).conflicts(attributeOf(name, input)));
    } else if (input.kind === 'secret') {
      const about = say(
        joined([input.label, t('从标准输入读取；在终端上则提示输入', 'from stdin, or a prompt on a terminal')], '; '),
      );
      const others = secrets.filter(([other]) => other !== name).map((entry) => attributeOf(...entry, '-stdin'));
      command.addOption(new Option(`${flag}-stdin`, about).conflicts(others));
    }
  }
}

async function typedText<Values>(
  { io }: Context,
  fields: Fields<Values>,
  flags: Flags,
  isNew: boolean,
): Promise<Draft> {
  const typed = { ...draftFromFlags(fields, flags) };
  for (const [name, input] of fieldEntries(fields)) {
    const file = isLong(input.kind) && flags[attributeOf(name, input, '-file')];
    if (typeof file === 'string') typed[name] = await readTextFile(io, file);
    if (input.kind !== 'secret') continue;
    const asked = flags[attributeOf(name, input, '-stdin')] === true;
    if (!asked && !(isNew && io.canPrompt)) continue;
    typed[name] = await readSecret(io, input.label, asked, `--${flagName(name, input)}-stdin`);
    if (!typed[name]) throw new InputError(labelled(input.label, t('不能为空', 'must not be empty')));
  }
  return typed;
}

type EditorOf = (session: Session, operands: string[], flags: Flags) => AnyEditor | Promise<AnyEditor>;

interface EditCommand<Values> {
  /** These become flags. */
  fields: Fields<Values>;
  editor: EditorOf;
  /** Text that the verb itself stands for, as `{ state: 'on' }` for `enable`. */
  fixed?: Draft;
  /** For one row of a table: what the editor puts before its cells' names. */
  prefix?(operands: string[]): string;
  /** The editor makes a row: fields that are left out take their defaults. */
  isNew?: boolean;
}

/** Makes `command` save the fields whose flags are given, and leave the rest as they are. */
export function editCommand<Values>(
  command: Command,
  context: Context,
  { fields, editor, fixed, prefix, isNew = false }: EditCommand<Values>,
): Command {
  addEditFlags(command, context, fields, isNew);
  return addWriteFlags(command, context).action(async () => {
    const flags = command.opts<WriteFlags>();
    const session = openSession(context);
    const typed = { ...(await typedText(context, fields, flags, isNew)), ...fixed };
    if (!isNew && Object.keys(typed).length === 0) {
      throw new InputError(t('请至少给出一个要修改的项；见 --help', 'Give at least one field to change; see --help'));
    }
    const start = prefix?.(command.args) ?? '';
    const draft = Object.fromEntries(Object.entries(typed).map(([name, text]) => [start + name, text]));
    const plan = await planEdit(session, await editor(session, command.args, flags), draft).catch((error) => {
      const flagged = fieldEntries(fields).map(([name, input]) => [
        start + name,
        { ...input, flag: flagName(name, input) },
      ]);
      throw namingFlags(error, Object.fromEntries(flagged));
    });
    await performWrite(context, session, flags, plan);
  });
}

/** Makes `command` print what an editor reads, one field to a row. */
export function showCommand(command: Command, context: Context, editor: EditorOf): Command {
  return addRowFlags(command, context).action(async () => {
    const session = openSession(context);
    const snapshot = await readSnapshot(session, await editor(session, command.args, command.opts()));
    await writeRows(context, command.opts(), {
      columns: settingColumns,
      pages: onePage(settingRows(snapshot, context.io.say)),
    });
    reportUnreadable(context, unreadableIn(snapshot.stored));
  });
}
