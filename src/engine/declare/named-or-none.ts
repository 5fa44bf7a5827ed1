import type { Id } from '../../domain/ids.ts';
import type { Phrase } from '../../text/phrase.ts';
import type { Extras, Field } from './fields.ts';
import type { RemoteOptions } from './options.ts';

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
