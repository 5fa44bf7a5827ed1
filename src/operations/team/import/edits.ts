// The first release kept of an edit only the lines that people read: `label: old → new`. This makes its `undo` of them.
import { masked } from '../../../domain/secrets.ts';
import type { Field } from '../../../engine/declare/fields.ts';
import { type Fields, fieldEntries, fullLabel } from '../../../engine/declare/form.ts';
import { keptForUndo, shownValue } from '../../../engine/edit/changes.ts';
import type { AnyValues } from '../../../engine/edit/editor.ts';
import type { EditedField, Intent } from '../../../state/record/entry.ts';
import { zh } from '../../../text/phrase.ts';
import { rowFields } from '../../settings/field-table.ts';
import { groupOddsCells } from '../../settings/group-odds.ts';
import { oddsCells, playFields } from '../../settings/play-fields.ts';
import { robotSettingFields } from '../../settings/robot-settings.ts';
import { generalFields, interfaceFields, limitFields } from '../../settings/system-fields.ts';
import { undoable } from '../undo.ts';

/** An entry of a settings file tells its record only by how its label begins. */
const fileLabels = Object.entries({
  玩法: 'plays.set',
  赔率设置: 'odds.set',
  系统设置: 'system.set',
  收款账号: 'pay-accounts.set',
  添加收款账号: 'pay-accounts.add',
  支付类型: 'pay-accounts.type',
  在线客服: 'support.set',
  问答: 'support.set-question',
  机器人配置: 'robots.configure',
});

/** Where the server decides which fields there are: all that it may offer, with a table's row named by the line. */
const offered: Record<string, (row: string) => Fields<AnyValues>[]> = {
  'plays.set': (row) => [playFields, rowFields(row, ['odds', row], oddsCells)],
  'odds.set': (row) => [rowFields(row, [row], groupOddsCells())],
  'system.set': (row) => [{ ...generalFields, ...interfaceFields, ...limitFields() }, limitFields([row])],
  'robots.configure': () => [robotSettingFields],
};

/** Any other editor has the same fields for every record, so a blank one shows them. */
function declaredFields(action: string): Fields<AnyValues> {
  const blank = { id: '', name: '' };
  const { fields = {} } = undoable.get(action)?.editorOf(blank as never, action) ?? {};
  return typeof fields.of === 'function' ? fields.of(blank) : (fields as Fields<AnyValues>);
}

function typedFrom(input: Field<unknown>, shown: string): string {
  if (shown === '—') return '';
  const names = typeof input.options === 'object' ? input.options.map(({ name }) => name) : [];
  const bare = input.unit ? shown.replace(` ${zh(input.unit)}`, '') : shown;
  return names.find((name) => zh(shownValue(input, name)) === shown) ?? bare.replaceAll('↵', '\n');
}

function fieldFromWording(action: string, line: string): EditedField {
  const label = line.replace(/: .*/s, '');
  const leadOf = (input: Field<unknown>) => `${zh(fullLabel(input))}: `;
  const [match, another] =
    (offered[action]?.(label.replace(/ \S+$/, '')) ?? [declaredFields(action)])
      .map((fields) => fieldEntries(fields).filter(([, input]) => line.startsWith(leadOf(input))))
      .find(({ length }) => length > 0) ?? [];
  if (!match || another) return { name: label, lost: line.endsWith(` → ${masked}`) ? 'secret' : 'unclear' };
  const [name, input] = match;
  const sides = line.slice(leadOf(input).length).split(' → ');
  if (input.kind !== 'secret' && sides.length !== 2) return { name, lost: 'unclear' };
  if (sides.some((side) => /^…|…$/.test(side))) return { name, lost: 'cut' };
  const [from = '', to = ''] = sides.map((side) => typedFrom(input, side));
  return keptForUndo(name, input, from, to);
}

export function withUndo(intent: Intent): Intent {
  const { undo, action, label, edits = [] } = intent;
  const isFile = action === 'settings.apply';
  const editor = isFile ? fileLabels.find(([start]) => zh(label).startsWith(start))?.[1] : action;
  if (undo || !editor || !(isFile || (undoable.has(editor) && edits.length > 0))) return intent;
  const fields = undoable.has(editor) ? edits.map((wording) => fieldFromWording(editor, zh(wording))) : [];
  return { ...intent, undo: { editor, fields } };
}
