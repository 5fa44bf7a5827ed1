import { InputError } from '../../domain/errors.ts';
import { joined, labelled, type Phrase, t } from '../../text/phrase.ts';
import type { Draft, Field } from './fields.ts';

export type Fields<Values> = { [Name in keyof Values]: Field<Values[Name]> };

export interface Form<Values = unknown> {
  title: Phrase;
  fields: Fields<Values>;
  /** Rules that span fields; throws an InputError that names one. */
  check?(values: Values): void;
}

export const defineForm = <Values>(form: Form<Values>): Form<Values> => form;

export const fieldEntries = <Values>(fields: Fields<Values>) => Object.entries(fields) as [string, Field<unknown>][];

export const initialDraft = <Values>(fields: Fields<Values>): Draft =>
  Object.fromEntries(fieldEntries(fields).map(([name, { initial }]) => [name, initial ?? '']));

/** What the fields that are filled in imply for others. */
export const impliedBy = <Values>(fields: Fields<Values>, draft: Draft): Draft =>
  Object.assign({}, ...fieldEntries(fields).map(([name, { implies }]) => draft[name]?.trim() && implies));

export const fullLabel = ({ row, label }: Field<unknown>): Phrase => (row ? joined([row, label]) : label);

function placed<Group extends object>(fields: Group, place: Pick<Field<unknown>, 'section' | 'row' | 'when'>): Group {
  return Object.fromEntries(Object.entries(fields).map(([name, input]) => [name, { ...input, ...place }])) as Group;
}

/** Puts fields under a heading. Spread the result among a form's fields. */
export const section = <Group extends object>(title: Phrase, fields: Group): Group =>
  placed(fields, { section: title });

/** Puts fields side by side, as one row of a table. */
export const inRow = <Group extends object>(label: Phrase, fields: Group): Group => placed(fields, { row: label });

export const shownWhen = <Group extends object>(when: (draft: Draft) => boolean, fields: Group): Group =>
  placed(fields, { when });

export const formFailed = t('表单验证失败，请检查!', 'The form has errors; please check it!');

/** Every field that is wrong, not only the first. */
export class FormError extends InputError {
  constructor(
    readonly byField: Readonly<Record<string, Phrase>>,
    labels: (name: string) => Phrase,
  ) {
    super(
      joined(
        Object.entries(byField).map(([name, message]) => labelled(labels(name), message)),
        '\n',
      ),
    );
  }
}

export function parseForm<Values>({ fields, check }: Omit<Form<Values>, 'title'>, draft: Draft, now: Date): Values {
  const entries = fieldEntries(fields);
  const values: Record<string, unknown> = {};
  const errors: Record<string, Phrase> = {};
  const attempt = (name: string | undefined, step: () => void) => {
    try {
      step();
    } catch (error) {
      const at = error instanceof InputError ? (name ?? error.field) : undefined;
      if (at === undefined) throw error;
      errors[at] = (error as InputError).text;
    }
  };
  for (const [name, input] of entries) {
    attempt(name, () => {
      values[name] = input.parse(draft[name] ?? input.initial ?? '', now);
    });
  }
  if (Object.keys(errors).length === 0) attempt(undefined, () => check?.(values as Values));
  if (Object.keys(errors).length === 0) return values as Values;
  throw new FormError(errors, (name) => entries.find(([key]) => key === name)?.[1].label ?? name);
}
