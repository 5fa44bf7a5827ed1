import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { presets } from '../../domain/ranges.ts';
import { displayTime } from '../../domain/time.ts';
import { noNames } from '../../engine/declare/columns.ts';
import { field, optional } from '../../engine/declare/fields.ts';
import { parseForm } from '../../engine/declare/form.ts';
import { asData } from '../../engine/export/formats.ts';
import { transferColumns } from '../../operations/money/transfers/list.ts';
import { loadShift, shiftStart } from '../../operations/reports/shift.ts';
import { addShiftNote, shiftNoteForm } from '../../operations/reports/shift-notes.ts';
import { shiftParts, shiftScope, shiftTitle } from '../../operations/reports/shift-sections.ts';
import { joined } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { writeDocument } from '../kit/document.ts';
import { addFieldFlags, datesGivenTwice, parseFilterFlags } from '../kit/flags.ts';
import { addOutputFlags } from '../kit/output-flags.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

export function shiftCommand(command: Command, context: Context): void {
  const fields = { since: shiftStart, range: optional(field.range({ fallback: presets.today })) };
  addOutputFlags(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const { io } = context;
    const session = openSession(context);
    const { since, range } = parseFilterFlags(fields, flags, await session.serverNow());
    if (range && flags.since !== undefined) throw new InputError(datesGivenTwice);
    const shift = await loadShift(session, range?.from ?? since, range?.to);
    for (const warning of shift.warnings) io.note(warning);
    const changes = shift.changes.map(({ wording: _wording, ...change }) => change);
    const runs = asData(shift.runs, transferColumns);
    const document = {
      heading: [joined([shiftTitle, displayTime(shift.since), '~', displayTime(shift.until), `· ${session.name}`])],
      parts: shiftParts(shift),
      footing: shiftScope(shift),
      data: { ...shift, changes, runs, warnings: shift.warnings.map(io.say) },
    };
    await writeDocument(context, flags, document, noNames(shift.until));
  });
}

export function shiftNoteCommand(command: Command, context: Context): void {
  addWriteFlags(command, context).action(async (words: string[], flags: WriteFlags) => {
    const values = parseForm(shiftNoteForm, { text: words.join(' ') }, new Date());
    const session = openSession(context);
    await performWrite(context, session, flags, await addShiftNote.plan(session, [], values));
  });
}
