import { readableOf } from '../../domain/unreadable.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Tone } from '../../text/tone.ts';
import type { Session } from '../session.ts';

export interface Option<T = unknown> {
  value: T;
  /** The word for it in a flag, and in a form's draft. */
  name: string;
  label: Phrase;
  tone?: Tone;
}

export const option = <const T>(value: T, name: string, label: Phrase, tone?: Tone): Option<T> =>
  tone ? { value, name, label, tone } : { value, name, label };

/** Options that the server names. */
export type RemoteOptions = (session: Session) => Promise<readonly Option<string>[]>;

export type OptionSource = readonly Option[] | RemoteOptions;

export type OptionsOf = (source: OptionSource) => readonly Option[];

export const fixedOptionsOnly: OptionsOf = (source) => (typeof source === 'function' ? [] : source);

/** Loads the remote sources among these. One that fails has no options, so its values show as bare ids. */
export async function loadOptions(
  session: Session,
  sources: readonly (OptionSource | undefined)[],
): Promise<OptionsOf> {
  const remote = [...new Set(sources)].filter((source) => typeof source === 'function');
  const lists = await Promise.all(remote.map((source) => readableOf(source(session)).catch(() => [])));
  return (source) => (typeof source === 'function' ? (lists[remote.indexOf(source)] ?? []) : source);
}
