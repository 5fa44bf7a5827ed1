// A flag for one of the server's lotteries, plays or types takes its name as well as its id.
import type { Command } from 'commander';
import { InputError } from '../../domain/errors.ts';
import { comparable } from '../../domain/names.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { readableOf } from '../../domain/unreadable.ts';
import type { Option, RemoteOptions } from '../../engine/declare/options.ts';
import { clean } from '../../text/clean.ts';
import { en, joined, type Phrase, t, zh } from '../../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';

const mostChoices = 40;

function notAmong(flag: string, typed: string, options: readonly Option<string>[], isAmbiguous = false): Phrase {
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
  attribute: string,
  source: RemoteOptions,
): void {
  let looking: Promise<Phrase | undefined> | undefined;
  command.hook('preAction', async () => {
    const typed = normalizeTyped(String(command.getOptionValue(attribute) ?? ''));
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
    command.setOptionValue(attribute, found[0]?.value);
  });
  command.hook('postAction', async () => {
    const warning = await looking;
    if (warning) context.io.warn(clean(context.io.say(warning)));
  });
}
