// One declared way to edit a row. The console form, the `set` command and the settings file all come from it.
import { Money } from '../../domain/money.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Draft, Field } from '../declare/fields.ts';
import { type Fields, fieldEntries, initialDraft } from '../declare/form.ts';
import { storedImagePrefix } from '../declare/uploads.ts';
import type { Session } from '../session.ts';
import type { Plan } from '../write/plan.ts';
import type { Slip } from './slips.ts';

export type AnyValues = Record<string, unknown>;

/** One request of a save. */
export interface SavePart<Stored, Values> {
  label?: Phrase;
  /** Tells its call from the other parts': each is a kind of write of its own. */
  kind?: string;
  /** Which fields it sends; without this, all that no earlier part took. */
  takes?(name: string): boolean;
  done?: Phrase;
  /** `fresh` was read a moment ago. Send it back with only `changes` altered. */
  save(session: Session, fresh: Stored, changes: Partial<Values>): Promise<boolean>;
}

export interface Editor<Stored = unknown, Values = AnyValues> {
  /** A stable name for the journal, as `plays.set`. */
  action: string;
  title: Phrase;
  /** The row, for results and the journal. */
  id?: string;
  userId?: string;
  /** Reads the row afresh; throws if it is gone. */
  read(session: Session): Promise<Stored>;
  fields: Fields<Values> | { of(stored: Stored): Fields<Values> };
  /** Where a save sends more than `fields`: all that it sends, for the read-back. */
  wholeFields?: { of(stored: Stored): Fields<Values> };
  /** The fields' stored values by name, where the row does not have them under those names. */
  values?(stored: Stored): object;
  /** Rules that span fields; throws an InputError that names one. A stored value that breaks its own rule is missing. */
  check?(values: Partial<Values>, changes: Partial<Values>): void;
  /** What looks like a slip, where that depends on other rows. A figure's own field has `farAt`. */
  slips?(session: Session, changes: Partial<Values>): Promise<Slip[]>;
  /** Has the last word on a plan, where rules outside the row bear on it. `stored` is each field's text before. */
  amend?(session: Session, plan: Plan, typed: Draft, stored: Draft): Plan;
  /** Sent in order; the first that fails stops the rest. */
  parts: readonly SavePart<Stored, Values>[];
  /** Switches that an editor's screen saves as soon as they are flipped. */
  instant?: readonly string[];
  messages?: Plan['messages'];
  /** Only for a new row: each existing one's values, so that a doubtful save can look for it among them. */
  siblings?(stored: Stored): readonly object[];
}

/** An editor with its types forgotten, as the fronts take it. */
export type AnyEditor = Editor<unknown, AnyValues>;

type OnePart<Stored, Values> = Omit<Editor<Stored, Values>, 'parts'> & Pick<SavePart<Stored, Values>, 'save'>;

export const defineEditor = <Stored, Values>(editor: Editor<Stored, Values> | OnePart<Stored, Values>): AnyEditor =>
  ('parts' in editor ? editor : { ...editor, parts: [{ save: editor.save }] }) as unknown as AnyEditor;

interface Creator<Row, Values>
  extends Pick<Editor<Row[], Values>, 'action' | 'title' | 'check' | 'amend' | 'messages'> {
  fields: Fields<Values>;
  /** The rows that the new one will stand among, with its fields under the same names. */
  list(session: Session): Promise<Row[]>;
  save(session: Session, values: Values, existing: Row[]): Promise<boolean>;
}

/** An editor for a row that does not exist yet. */
export const defineCreator = <Row extends object, Values>({ list, save, ...rest }: Creator<Row, Values>): AnyEditor =>
  defineEditor<Row[], Values>({
    ...rest,
    read: list,
    siblings: (rows) => rows,
    save: (session, rows, values) => save(session, values as Values, rows),
  });

/** A row as it was read. */
export interface Snapshot {
  stored: unknown;
  fields: Fields<AnyValues>;
  /** Each field's text, secrets included: for comparing, never for showing. */
  texts: Draft;
  /** What a form starts with. Secrets are empty. */
  draft: Draft;
}

export const plainText = (value: unknown): string => (value instanceof Money ? value.text : String(value));

/** A stored value as it would be typed. */
export function textOf({ kind, options }: Field<unknown>, value: unknown): string {
  if (value === null || value === undefined || value === '') return '';
  if (kind === 'image') return `${storedImagePrefix}${value}`;
  if (kind === 'switch' && /^(0|1|true|false)$/i.test(String(value)))
    return /^[1t]/i.test(String(value)) ? 'on' : 'off';
  const nameOf = (one: unknown) =>
    (typeof options === 'object' && options.find((option) => String(option.value) === String(one))?.name) ||
    plainText(one);
  return Array.isArray(value) ? value.map(nameOf).join() : nameOf(value);
}

export const textsOf = (fields: Fields<AnyValues>, values: object): Draft =>
  Object.fromEntries(fieldEntries(fields).map(([name, input]) => [name, textOf(input, (values as AnyValues)[name])]));

export const withoutSecrets = (fields: Fields<AnyValues>, texts: Draft): Draft =>
  Object.fromEntries(fieldEntries(fields).map(([name, { kind }]) => [name, (kind !== 'secret' && texts[name]) || '']));

export function snapshotOf(editor: AnyEditor, stored: unknown): Snapshot {
  const { of } = editor.fields;
  const fields = typeof of === 'function' ? of(stored) : (editor.fields as Fields<AnyValues>);
  const texts = editor.siblings ? initialDraft(fields) : textsOf(fields, editor.values?.(stored) ?? (stored as object));
  return { stored, fields, texts, draft: withoutSecrets(fields, texts) };
}

export const readSnapshot = async (session: Session, editor: AnyEditor): Promise<Snapshot> =>
  snapshotOf(editor, await editor.read(session));
