import type { ChalkInstance } from 'chalk';
import type { Phrase } from './phrase.ts';

/** What a piece of text means. Only the terminal's own sixteen colours are used, so any theme reads. */
export type Tone = 'good' | 'bad' | 'warn' | 'info' | 'accent' | 'muted' | 'strong' | 'selected';

export interface Span {
  text: Phrase;
  tone?: Tone | undefined;
}

const styles = {
  good: 'green',
  bad: 'red',
  warn: 'yellow',
  info: 'blue',
  accent: 'cyan',
  muted: 'dim',
  strong: 'bold',
  selected: 'inverse',
} as const satisfies Record<Tone, keyof ChalkInstance>;

export const paint = (chalk: ChalkInstance, text: string, tone: Tone | undefined): string =>
  tone ? chalk[styles[tone]](text) : text;
