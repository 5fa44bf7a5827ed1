// Declared fields as flags.
import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { comparable } from '../../domain/names.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { readableOf } from '../../domain/unreadable.ts';
import type { Draft, Field } from '../../engine/declare/fields.ts';
import {
  type Fields,
  type Form,
  FormError,
  fieldEntries,
  fullLabel,
  impliedBy,
  parseForm,
} from '../../engine/declare/form.ts';
import type { RemoteOptions } from '../../engine/declare/options.ts';
import type { Session } from '../../engine/session.ts';
import { clean } from '../../text/clean.ts';
import { en, joined, labelled, type Phrase, t, zh } from '../../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { markRequired } from './usage.ts';

export const datesGivenTwice = t('日期只能给一次', 'Give the dates once');

export type Flags = Record<string, unknown>;

export const flagName = (name: string, field: Field<unknown>): string =>
  field.flag ??
  name.replace(/[_/]?([A-Z]+)|[_/]/g, (_, capitals = '') => `-${capitals.toLowerCase()}`).replace(/^-/, '');

/** A list's own range has the plain flags; a second one has its name in them. */
const rangeFlags = ({ flag }: Field<unknown>) =>
  flag ? { whole: flag, from: `${flag}-from`, to: `${flag}-to` } : { whole: 'range', from: 'from', to: 'to' };

export const attribute = (flag: string): string => new Option(`--${flag}`).attributeName();

export const attributeOf = (name: string, field: Field<unknown>, suffix = ''): string =>
  attribute(`${flagName(name, field)}${suffix}`);

/** The flag or flags that a message names a field by. */
function flagsOf(name: string, field: Field<unknown>): string {
  if (field.kind !== 'range') return `--${flagName(name, field)}`;
  const { from, to } = rangeFlags(field);
  return `--${from}/--${to}`;
}

function addRangeFlags(command: Command, { io }: Context, field: Field<unknown>, choices: string | undefined): void {
  const { whole, from, to } = rangeFlags(field);
  const about = (text: Phrase) => io.say(field.flag ? labelled(field.label, text) : text);
  const named = joined([choices, '2026-12-05', '2026-11'], ' | ');
  command
    .option(
      `--${from} <date>`,
      about(t('开始日期（北京时间），可带时间', 'The first Beijing day, with a time if wanted')),
    )
    .option(`--${to} <date>`, about(t('结束日期，含当天', 'The last day, included')))
    .addOption(new Option(`--${whole} <name>`, about(named)).conflicts([from, to].map(attribute)));
}

export function cannotBeEmpty({ parse, initial = '' }: Field<unknown>): boolean {
  try {
    parse(initial, new Date());
    return false;
  } catch {
    return true;
  }
}

/** A secret field gets no flag: it would show in the process list. */
export function addFieldFlags<Values>(
  command: Command,
  context: Context,
  fields: Fields<Values>,
  { mayLeaveOut = false } = {},
): Command {
  const { io } = context;
  for (const [name, field] of fieldEntries(fields)) {
    const choices = Array.isArray(field.options) ? field.options.map((option) => option.name).join(' | ') : undefined;
    const flag = flagName(name, field);
    if (field.kind === 'range') addRangeFlags(command, context, field, choices);
    else if (field.kind !== 'secret') {
      const byDefault = field.initial && t(`默认 ${field.initial}`, `default ${field.initial}`);
      command.option(
        `--${flag} <value>`,
        io.say(
          joined(
            [
              fullLabel(field),
              field.unit,
              choices ?? field.hint,
              typeof field.options === 'function' && t('编号或名称', 'an id or a name'),
              byDefault,
            ],
            '; ',
          ),
        ),
      );
      if (!mayLeaveOut && cannotBeEmpty(field)) markRequired(command, flag);
    }
    if (typeof field.options === 'function') takeNames(command, context, flag, field.options);
    if (field.negation) command.option(`--no-${flag}`, io.say(field.negation));
    if (field.alias && field.kind === 'range')
      command.addOption(
        new Option(`--${field.alias} <day>`, io.say(t('某一天', 'One day'))).conflicts(
          Object.values(rangeFlags(field)).map(attribute),
        ),
      );
    else if (field.alias)
      command.addOption(new Option(`--${field.alias} <value>`).conflicts(attribute(flag)).hideHelp());
  }
  return command;
}

function flagText(name: string, field: Field<unknown>, flags: Flags): unknown {
  if (field.kind !== 'range') return flags[attributeOf(name, field)] ?? (field.alias && flags[attribute(field.alias)]);
  const [whole, from, to] = Object.values(rangeFlags(field)).map((flag) => flags[attribute(flag)]);
  return (
    whole ??
    (field.alias && flags[attribute(field.alias)]) ??
    (from === undefined && to === undefined ? undefined : `${from ?? ''} ~ ${to ?? ''}`)
  );
}

/** The text of the fields whose flags were given. */
export function draftFromFlags<Values>(fields: Fields<Values>, flags: Flags): Draft {
  return Object.fromEntries(
    fieldEntries(fields).flatMap(([name, field]) => {
      const text = flagText(name, field, flags);
      return text === undefined ? [] : [[name, String(text)]];
    }),
  );
}

/** `start` fills the fields whose flags were left out. An error names its flag. */
export function parseFlags<Values>(
  form: Omit<Form<Values>, 'title'>,
  flags: Flags,
  now: Date,
  start: Draft = {},
): Values {
  try {
    return parseForm(form, { ...start, ...draftFromFlags(form.fields, flags) }, now);
  } catch (error) {
    throw namingFlags(error, form.fields);
  }
}

/** The same error, with flags in place of a form's labels. */
export function namingFlags<Values>(error: unknown, fields: Fields<Values>): unknown {
  if (!(error instanceof FormError)) return error;
  const lines = fieldEntries(fields).map(([name, field]) => {
    const message = error.byField[name];
    return message && labelled(field.kind === 'secret' ? field.label : flagsOf(name, field), message);
  });
  return lines.some(Boolean) ? new InputError(joined(lines, '\n')) : error;
}

/** Filters for a read or a batch. An empty value is an error: from an unset variable, it would mean "everyone". */
export function parseFilterFlags<Filter>(fields: Fields<Filter>, flags: Flags, now: Date): Filter {
  const draft = draftFromFlags(fields, flags);
  for (const [name, field] of fieldEntries(fields)) {
    if (draft[name]?.trim() === '')
      throw new InputError(labelled(`--${flagName(name, field)}`, t('不能为空', 'must not be empty')));
  }
  return parseFlags({ fields }, flags, now, impliedBy(fields, draft));
}

/** The same, where "today" must be the server's. A range that is optional and left out is the reader's to choose. */
export async function parseDatedFlags<Filter>(
  session: Session,
  fields: Fields<Filter>,
  flags: Flags,
  isLocal = false,
): Promise<Filter> {
  const given = draftFromFlags(fields, flags);
  const isDated = fieldEntries(fields).some(
    ([name, { kind, optional }]) => kind === 'range' && (!optional || name in given),
  );
  return parseFilterFlags(fields, flags, isDated && !isLocal ? await session.serverNow() : session.now());
}

// A flag for one of the server's lotteries, plays or types takes its name as well as its id.
const mostChoices = 40;

function notAmong(
  flag: string,
  typed: string,
  options: Awaited<ReturnType<RemoteOptions>>,
  isAmbiguous = false,
): Phrase {
  const shown = options.slice(0, mostChoices).map(({ value, label }) => joined([value, label]));
  const { zh: chinese, en: english } = joined([...shown, options.length > mostChoices && '…'], ', ');
  return isAmbiguous
    ? t(
        `--${flag}：${typed} 不止一个，请用编号：${chinese}`,
        `--${flag}: more than one is named ${typed}; give the id: ${english}`,
      )
    : t(`--${flag}：没有 ${typed}。可用：${chinese}`, `--${flag}: there is no ${typed}. There are: ${english}`);
}

/** An id goes to the server as it is, since old rows may bear one that is no longer listed. It is looked up alongside. */
export function takeNames(
  command: Command,
  context: Context,
  flag: string,

  source: RemoteOptions,
): void {
  const key = attribute(flag);
  let looking: Promise<Phrase | undefined> | undefined;
  command.hook('preAction', async () => {
    const typed = normalizeTyped(String(command.getOptionValue(key) ?? ''));
    if (/^(0|none|)$/.test(typed)) return;
    const loading = readableOf(source(openSession(context)));
    if (/^-?\d+$/.test(typed)) {
      looking = loading.then(
        (options) => (options.some(({ value }) => value === typed) ? undefined : notAmong(flag, typed, options)),
        () => undefined,
      );
      return;
    }
    const options = await loading;
    const found = options.filter(({ label }) => [zh(label), en(label)].map(comparable).includes(comparable(typed)));
    if (found.length !== 1)
      throw new InputError(found.length > 1 ? notAmong(flag, typed, found, true) : notAmong(flag, typed, options));
    command.setOptionValue(key, found[0]?.value);
  });
  command.hook('postAction', async () => {
    const warning = await looking;
    if (warning) context.io.warn(clean(context.io.say(warning)));
  });
}
