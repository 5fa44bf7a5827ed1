// What an edit comes to: the fields that really differ, and how people read them.
import { GuardError, InputError } from '../../domain/errors.ts';
import { stringifyJson } from '../../domain/json.ts';
import { Money } from '../../domain/money.ts';
import { masked } from '../../domain/secrets.ts';
import type { EditedField } from '../../state/record/entry.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Draft, Field } from '../declare/fields.ts';
import { FormError, fieldEntries, fullLabel, parseForm } from '../declare/form.ts';
import { namesLocalFiles } from '../declare/uploads.ts';
import type { Edit } from '../write/plan.ts';
import { type AnyEditor, type AnyValues, plainText, type Snapshot, textOf } from './editor.ts';
import { farFigure, type Slip } from './slips.ts';

/** Undefined for text that breaks the field's rule. */
export function parsedOrNot(input: Field<unknown>, text: string, now: Date): unknown {
  try {
    return input.parse(text, now);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** `1.50` and `1.5` are the same value. */
export function sameValue(input: Field<unknown>, one = '', other = '', now = new Date()): boolean {
  if (one === other) return true;
  const [first, second] = [one, other].map((text) => parsedOrNot(input, text, now));
  return first !== undefined && second !== undefined && stringifyJson(first) === stringifyJson(second);
}

/** One spelling for the texts that are the same value. */
export function usualText(input: Field<unknown>, text: string, now: Date): string {
  const value = parsedOrNot(input, text, now);
  return value === undefined || input.kind === 'image' ? text : textOf(input, value);
}

/** The values of the typed fields that differ from the snapshot. Only those have to pass their rules. */
export function changesOf(editor: AnyEditor, { fields, texts }: Snapshot, typed: Draft, now: Date): AnyValues {
  const labelOf = (name: string) => (fields[name] ? fullLabel(fields[name]) : name);
  const unknown = Object.keys(typed).filter((name) => !Object.hasOwn(fields, name));
  if (unknown.length > 0) {
    const message = t('服务器上没有这一项', 'The server has no such setting');
    throw new FormError(Object.fromEntries(unknown.map((name) => [name, message])), labelOf);
  }
  const differs = ([name, input]: [string, Field<unknown>]) => {
    const text = typed[name];
    return text !== undefined && !(input.kind === 'secret' && !text) && !sameValue(input, text, texts[name], now);
  };
  const changed = fieldEntries(fields).filter((entry) => editor.siblings || differs(entry));
  if (changed.length === 0) return {};
  const check = (changes: AnyValues) => {
    const kept = fieldEntries(fields).map(([name, input]) => [name, parsedOrNot(input, texts[name] ?? '', now)]);
    editor.check?.({ ...Object.fromEntries(kept), ...changes }, changes);
  };
  try {
    return parseForm({ fields: Object.fromEntries(changed), check }, typed, now);
  } catch (error) {
    throw error instanceof FormError ? new FormError(error.byField, labelOf) : error;
  }
}

/** A field's text as people read it. */
export function shownValue({ kind, options, unit }: Field<unknown>, text = ''): Phrase {
  if (!text) return '';
  if (kind === 'secret') return masked;
  const label = typeof options === 'object' && options.find(({ name }) => name === text)?.label;
  return label || joined([text.replaceAll('\n', '↵'), unit]);
}

const longestShown = 120;
const leadIn = 20;

/** Long texts are cut down to where they differ. */
export function excerpts(from: string, to: string): string[] {
  const [old, fresh] = [[...from], [...to]];
  if (Math.max(old.length, fresh.length) <= longestShown) return [from, to];
  let same = 0;
  while (same < old.length && old[same] === fresh[same]) same++;
  const start = Math.max(0, same - leadIn);
  const end = start + longestShown;
  return [old, fresh].map(
    (text) => `${start ? '…' : ''}${text.slice(start, end).join('')}${text.length > end ? '…' : ''}`,
  );
}

export function editOf(input: Field<unknown>, from = '', to = ''): Edit {
  const [old, fresh] = excerpts(from, to);
  return { label: fullLabel(input), from: shownValue(input, old), to: shownValue(input, fresh) };
}

/** A slip if the field is a figure that has moved far. */
export function slipsIn(input: Field<unknown>, from = '', to: unknown): Slip[] {
  // What is stored may break the field's own rule, so it is read as any number.
  if (!input.farAt || !/^\d+(\.\d+)?$/.test(from) || !(to instanceof Money || typeof to === 'number')) return [];
  return farFigure(Money.of(from), Money.of(plainText(to)), { times: input.farAt, label: fullLabel(input) });
}

/** Someone else changed a field that this edit changes too. */
export class Clash extends GuardError {
  constructor(
    readonly byField: Readonly<Record<string, Phrase>>,
    readonly fresh: Snapshot,
  ) {
    const lines = fieldEntries(fresh.fields).map(
      ([name, input]) => byField[name] && labelled(fullLabel(input), byField[name]),
    );
    super(joined([t('未保存。', 'Not saved.'), joined(lines, '; ')]));
  }
}

/** Throws a Clash if a typed field has moved from `seen` to anything but the typed value. */
export function checkForClash(seen: Draft, typed: Draft, fresh: Snapshot): void {
  const clashes = fieldEntries(fresh.fields).flatMap(([name, input]) => {
    const [theirs, mine] = [fresh.texts[name], typed[name]];
    if (mine === undefined || sameValue(input, theirs, seen[name]) || sameValue(input, theirs, mine)) return [];
    const { to } = editOf(input, seen[name], theirs);
    return [[name, joined([t('已被他人改为', 'Someone else changed it to'), to || '—'])]];
  });
  if (clashes.length > 0) throw new Clash(Object.fromEntries(clashes), fresh);
}

// What the journal keeps of an edit, so that it can be reversed.
/** An entry is read whole, so it must stay small. */
const longestKept = 20_000;

export const whyLost: Record<string, Phrase> = {
  secret: t('密码和密钥不记入日志，不能撤销', 'passwords and keys are not recorded, and have no undo'),
  long: t('超过 20,000 字，日志没有保存原文', 'it is over 20,000 characters, so the journal did not keep it'),
  cut: t('这条旧记录只留有摘要，没有完整的原值', 'this older entry has only an extract of the old value'),
  unclear: t('这条旧记录分不清是哪一项或原值是什么', 'this older entry does not tell the setting or its old value'),
};

export function keptForUndo(name: string, { kind }: Field<unknown>, from: string, to: string): EditedField {
  if (kind === 'secret') return { name, lost: 'secret' };
  if (Math.max(from.length, to.length) > longestKept) return { name, lost: 'long' };
  return { name, from, to: namesLocalFiles(kind, to) ? undefined : to };
}
