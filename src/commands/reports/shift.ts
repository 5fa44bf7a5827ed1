import type { Command } from 'commander';
import { displayTime } from '../../domain/time.ts';
import { noNames } from '../../engine/declare/columns.ts';
import { parseForm } from '../../engine/declare/form.ts';
import { loadShift, shiftStart } from '../../operations/reports/shift.ts';
import { addShiftNote, shiftNoteForm } from '../../operations/reports/shift-notes.ts';
import { shiftScope, shiftSections, shiftTitle } from '../../operations/reports/shift-sections.ts';
import { joined } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import { printDocument, printHeading, printSection } from '../kit/document.ts';
import { addFieldFlags, parseFilterFlags } from '../kit/flags.ts';
import { addJsonFlag } from '../kit/json.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

export function shiftCommand(command: Command, context: Context): void {
  const fields = { since: shiftStart };
  addJsonFlag(addFieldFlags(command, context, fields), context).action(async (flags) => {
    const { io } = context;
    const session = openSession(context);
    const shift = await loadShift(session, parseFilterFlags(fields, flags, await session.serverNow()).since);
    for (const warning of shift.warnings) io.note(warning);
    if (flags.json) {
      const changes = shift.changes.map(({ wording: _wording, ...change }) => change);
      return printDocument(io, { ...shift, changes, warnings: shift.warnings.map(io.say) });
    }

    await io.print(joined([shiftTitle, displayTime(shift.since), '~', displayTime(shift.until), `· ${session.name}`]));
    for (const { title, columns, rows } of shiftSections(shift)) {
      if (rows) await printSection(io, title, columns, rows, noNames(shift.until));
      else await printHeading(io, title).then(() => io.print('?'));
    }
    await io.print(joined(['\n', shiftScope(shift)], ''));
  });
}

export function shiftNoteCommand(command: Command, context: Context): void {
  addWriteFlags(command, context).action(async (words: string[], flags: WriteFlags) => {
    const values = parseForm(shiftNoteForm, { text: words.join(' ') }, new Date());
    const session = openSession(context);
    await performWrite(context, session, flags, await addShiftNote.plan(session, [], values));
  });
}
