import type { Command } from 'commander';
import { stringifyJson } from '../../domain/json.ts';
import { cleanJson } from '../../text/clean.ts';
import { t } from '../../text/phrase.ts';
import type { Context } from './context.ts';
import type { Io } from './io.ts';

export const addJsonFlag = (command: Command, { io }: Context): Command =>
  command.option('--json', io.say(t('输出一个 JSON 对象', 'Print one JSON object')));

/** On one line, unless it is indented. */
export const printJson = (io: Io, value: unknown, indent?: number): Promise<void> =>
  io.write(`${cleanJson(stringifyJson(value, indent))}\n`);
