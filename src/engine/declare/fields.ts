import { InputError } from '../../domain/errors.ts';
import { type Id, parseId } from '../../domain/ids.ts';
import { type Money, parseAmount } from '../../domain/money.ts';
import { type Bounds, type DecimalRules, parseDecimal, parseWhole, stepOf } from '../../domain/numbers.ts';
import { type Preset, parseRange, presets, type RangeRules, yearInDays } from '../../domain/ranges.ts';
import type { Range } from '../../domain/time.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { en, joined, type Phrase, t, zh } from '../../text/phrase.ts';
import type { Session } from '../session.ts';
import { type Option, type OptionSource, option, type RemoteOptions } from './options.ts';
import { checkImage, uploadEmbedded, uploadTyped } from './uploads.ts';

/** What has been typed into a form, or given as flags, by field name. */
export type Draft = Readonly<Record<string, string>>;

/** One input. Both fronts hold it as text; `parse` makes the value or throws an InputError. */
export interface Field<T> {
  label: Phrase;
  kind: 'text' | 'secret' | 'choice' | 'multi' | 'range' | 'switch' | 'lines' | 'file' | 'image' | 'rich';
  initial?: string;
  /** Units, limits or an example. */
  hint?: Phrase;
  /** The flag's name, where it is not the field's in kebab case. */
  flag?: string;
  /** Another spelling of the flag. */
  alias?: string;
  /** The help of `--no-FLAG`, which chooses the option whose value is false. */
  negation?: Phrase;
  /** Once it is filled in, these stand in for the initial text of other fields. */
  implies?: Draft;
  /** What a choice offers; for a range, its presets. */
  options?: OptionSource;
  /** What a range is when it is left empty. */
  fallback?: Preset;
  /** May be left empty. */
  optional?: boolean;
  /** Follows the value wherever it is shown: `%`, `秒`. */
  unit?: Phrase;
  /** The heading that it stands under in a long form. */
  section?: Phrase;
  /** Neighbours with the same row stand side by side, under their labels. */
  row?: Phrase;
  /** The console shows it only while this holds. */
  when?(draft: Draft): boolean;
  /** Its place in a settings file, where that is not just its name. */
  path?: readonly string[];
  /** A new figure this many times the stored one, or that much smaller, looks like a slip. */
  farAt?: number;
  /** Texts that were typed here before; the console offers them. */
  recent?: RemoteOptions;
  /** Lines that a dialog shows under its fields, for the text as it is typed. */
  preview?(text: string): Phrase[];
  /** The text after one step up or down, for the arrow keys. */
  step?(text: string, direction: 1 | -1): string;
  parse(text: string, now: Date): T;
  /** Runs just before an editor sends the value, to upload the files that it names. `stored` is the server's text. */
  upload?(session: Session, value: T, stored: string): Promise<T>;
}

export type Extras = Pick<
  Field<unknown>,
  'initial' | 'hint' | 'flag' | 'alias' | 'negation' | 'implies' | 'unit' | 'when' | 'path' | 'farAt'
>;

/** The message for a field that was left empty. */
export type WhenEmpty = { required?: Phrase };

export function present(text: string, message: Phrase | undefined): string {
  if (message && !text.trim()) throw new InputError(message);
  return text;
}

function pick<T>(options: readonly Option<T>[], typed: string): T {
  const text = normalizeTyped(typed).toLowerCase();
  const found =
    options.find(({ name }) => name.toLowerCase() === text) ??
    options.find(({ value, label }) =>
      [String(value), zh(label), en(label)].some((word) => word.toLowerCase() === text),
    );
  if (found) return found.value;
  const names = options.map(({ name }) => name).join(', ');
  throw new InputError(t(`只能是 ${names}：${typed}`, `Must be one of ${names}: ${typed}`));
}

const defaultMaxLength = 500;

function atMost(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  throw new InputError(t(`最多 ${maxLength} 个字`, `At most ${maxLength} characters`));
}

export const onOff = [option(true, 'on', t('开', 'on'), 'good'), option(false, 'off', t('关', 'off'), 'muted')];

const switchWords: Record<string, string> = { yes: 'on', 1: 'on', 是: 'on', no: 'off', 0: 'off', 否: 'off' };

function limitsHint({ min = 0, max, places = 2 }: DecimalRules): Phrase {
  const step = stepOf(places);
  return joined([max === undefined ? `≥ ${min}` : `${min} ~ ${max}`, t(`步长 ${step}`, `step ${step}`)], t('，', ', '));
}

/** A field that is typed. `read` gets the text once `required` is met. */
const typedField = <T>(
  kind: Field<T>['kind'],
  label: Phrase,
  { required, ...extras }: Extras & WhenEmpty,
  read: (text: string) => T,
): Field<T> => ({ label, kind, ...extras, parse: (text) => read(present(text, required)) });

export const field = {
  text: (
    label: Phrase,
    { maxLength = defaultMaxLength, ...extras }: Extras & WhenEmpty & { maxLength?: number } = {},
  ) => typedField('text', label, extras, (text) => atMost(text.trim(), maxLength)),

  id: (label: Phrase, extras: Extras & WhenEmpty = {}) => typedField('text', label, extras, parseId),

  amount: (label: Phrase, { allowZero = false, ...extras }: Extras & WhenEmpty & { allowZero?: boolean } = {}) =>
    typedField('text', label, extras, (text) => parseAmount(text, { allowZero })),

  whole(label: Phrase, { min, max, ...extras }: Extras & WhenEmpty & Bounds = {}): Field<number> {
    const hint = max === undefined ? `≥ ${min ?? 0}` : `${min ?? 0} ~ ${max}`;
    return typedField('text', label, { hint, ...extras }, (text) => parseWhole(text, { min, max }));
  },

  choice: <T>(label: Phrase, options: readonly Option<T>[], extras: Extras = {}): Field<T> => ({
    label,
    kind: 'choice',
    options,
    initial: options[0]?.name ?? '',
    ...extras,
    parse: (text) => pick(options, text),
  }),

  /** Any number of the options, as comma-separated names. */
  multi: <T>(label: Phrase, options: readonly Option<T>[], extras: Extras = {}): Field<T[]> => ({
    label,
    kind: 'multi',
    options,
    optional: true,
    ...extras,
    parse: (text) => text.split(/[,，、]/).flatMap((part) => (part.trim() ? [pick(options, part)] : [])),
  }),

  /** One of the server's options, by id. */
  named: (label: Phrase, options: RemoteOptions, extras: Extras = {}): Field<Id> => ({
    label,
    kind: 'choice',
    options,
    ...extras,
    parse: parseId,
  }),

  range: (rules: Partial<RangeRules> = {}, extras: Extras = {}): Field<Range> => {
    const whole = { daysBack: yearInDays, presets: Object.values(presets), fallback: presets.week, ...rules };
    return {
      label: t('日期', 'Dates'),
      kind: 'range',
      options: whole.presets.map(({ name, label }) => option(name, name, label)),
      hint: joined([whole.fallback.label, t('或 起 ~ 止', 'or from ~ to')], t('，', ', ')),
      fallback: whole.fallback,
      ...extras,
      parse: (text, now) => parseRange(text, now, whole),
    };
  },

  switch(label: Phrase, extras: Extras = {}): Field<boolean> {
    const choice: Field<boolean> = field.choice(label, onOff, { initial: 'off', ...extras });
    const parse = (text: string, now: Date) =>
      choice.parse(switchWords[normalizeTyped(text).toLowerCase()] ?? text, now);
    return { ...choice, kind: 'switch', parse };
  },

  /** Exact, with its limits as the hint. A percentage may be typed with its sign. */
  decimal: (
    label: Phrase,
    { required, min, max, places, ...extras }: Extras & WhenEmpty & DecimalRules = {},
  ): Field<Money> => ({
    label,
    kind: 'text',
    hint: limitsHint({ min, max, places }),
    ...extras,
    parse: (text) =>
      parseDecimal(present(extras.unit === '%' ? text.replace(/[%％]\s*$/, '') : text, required), { min, max, places }),
  }),

  /** Plain text of several lines, kept exactly as it is typed. */
  lines: (label: Phrase, extras: Extras & WhenEmpty = {}) =>
    typedField('lines', label, extras, (text) => atMost(text, 5000)),

  /** Never shown. In an editor, leaving it empty keeps what is stored. */
  secret: (label: Phrase, extras: Extras & WhenEmpty = {}) =>
    typedField('secret', label, extras, (text) => atMost(text, 4096)),

  /** A file to upload. The editor's `save` gets the stored path. */
  image(label: Phrase, extras: Extras & WhenEmpty = {}): Field<string> {
    const hint = t('png、gif 或 jpeg 文件的路径', 'path of a png, gif or jpeg file');
    return {
      ...typedField('image', label, { hint, ...extras }, (text) => checkImage(text.trim())),
      upload: uploadTyped,
    };
  },

  /** HTML, kept byte for byte. Images added from local files are uploaded on saving. */
  rich: (label: Phrase, { required, ...extras }: Extras & WhenEmpty = {}): Field<string> => ({
    label,
    kind: 'rich',
    hint: 'HTML',
    ...extras,
    parse(html) {
      present(html.replace(/<(?!img\b)[^<>]*>|&nbsp;/gi, ''), required);
      return atMost(html, 1_000_000);
    },
    upload: uploadEmbedded,
  }),
};

/** Empty means undefined. So does 0 in a choice of the server's, where it stands for "all". */
export const optional = <T>(inner: Field<T>): Field<T | undefined> => ({
  ...inner,
  optional: true,
  parse: (text, now) =>
    !text.trim() || (typeof inner.options === 'function' && text === '0') ? undefined : inner.parse(text, now),
});

export const playerFilter = (): Field<Id | undefined> => optional(field.id(t('用户ID', 'Player ID')));

/** One of the server's options, or none: the empty id. The hint is the word for none. */
export const namedOrNone = (
  label: Phrase,
  options: RemoteOptions,
  parse: (text: string) => Id,
  extras: Extras,
): Field<Id> => ({
  label,
  kind: 'choice',
  options,
  optional: true,
  ...extras,
  parse: (text) => (/^(0|none|)$/.test(text.trim()) ? '' : parse(text)),
});
