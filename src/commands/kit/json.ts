import { stringifyJson } from '../../domain/json.ts';
import { cleanJson } from '../../text/clean.ts';
import type { Io } from './io.ts';

/** On one line, unless it is indented. */
export const jsonText = (value: unknown, indent?: number): string => `${cleanJson(stringifyJson(value, indent))}\n`;

export const printJson = (io: Io, value: unknown, indent?: number): Promise<void> => io.write(jsonText(value, indent));
