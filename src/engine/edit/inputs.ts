// The kinds of field that editors need besides those in declare/fields.ts.

import { pathToFileURL } from 'node:url';
import type { Money } from '../../domain/money.ts';
import { type DecimalRules, parseDecimal } from '../../domain/numbers.ts';
import { parsePath } from '../../domain/paths.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { atMost, type Extras, type Field, field, onOff, present, type Required } from '../declare/fields.ts';
import { imageLink, readImage, uploadImage } from '../images.ts';

/** Marks an image that the server already has, so that a remote value is never taken for a file of ours. */
export const storedImagePrefix = 'server:';

export const storedImagePath = (text: string): string | undefined =>
  text.startsWith(storedImagePrefix) ? text.slice(storedImagePrefix.length) : undefined;

/** The `src` under which rich text holds a local image until it is saved. */
export function localImageSource(typed: string): string {
  readImage(typed);
  return pathToFileURL(parsePath(typed)).href;
}

const localSources = (html: string) => new Set(html.match(/(?<=<img src=")file:\/\/\/[^"]+(?=")/g));

const switchWords: Record<string, string> = { yes: 'on', 1: 'on', 是: 'on', no: 'off', 0: 'off', 否: 'off' };

function limitsHint({ min = 0, max, places = 2 }: DecimalRules): Phrase {
  const step = (10 ** -places).toFixed(places);
  return joined([max === undefined ? `≥ ${min}` : `${min} ~ ${max}`, t(`步长 ${step}`, `step ${step}`)], t('，', ', '));
}

export const input = {
  switch(label: Phrase, extras: Extras = {}): Field<boolean> {
    const choice = field.choice(label, onOff, { initial: 'off', ...extras });
    const parse = (text: string, now: Date) =>
      choice.parse(switchWords[normalizeTyped(text).toLowerCase()] ?? text, now);
    return { ...choice, kind: 'switch', parse };
  },

  /** Exact, with its limits as the hint. A percentage may be typed with its sign. */
  decimal: (
    label: Phrase,
    { required, min, max, places, ...extras }: Extras & Required & DecimalRules = {},
  ): Field<Money> => ({
    label,
    kind: 'text',
    hint: limitsHint({ min, max, places }),
    ...extras,
    parse: (text) =>
      parseDecimal(present(extras.unit === '%' ? text.replace(/[%％]\s*$/, '') : text, required), { min, max, places }),
  }),

  /** A whole number, with its limits as the hint. */
  whole: (label: Phrase, rules: Parameters<typeof field.whole>[1] = {}): Field<number> =>
    field.whole(label, {
      hint: rules.max === undefined ? `≥ ${rules.min ?? 0}` : `${rules.min ?? 0} ~ ${rules.max}`,
      ...rules,
    }),

  /** Plain text of several lines, kept exactly as it is typed. */
  lines: (
    label: Phrase,
    { required, maxLength = 5000, ...extras }: Extras & Required & { maxLength?: number } = {},
  ): Field<string> => ({
    label,
    kind: 'lines',
    ...extras,
    parse: (text) => atMost(present(text, required), maxLength),
  }),

  /** Never shown. In an editor, leaving it empty keeps what is stored. */
  secret: (label: Phrase, { required, ...extras }: Extras & Required = {}): Field<string> => ({
    label,
    kind: 'secret',
    ...extras,
    parse: (text) => atMost(present(text, required), 4096),
  }),

  /** A file to upload. The editor's `save` gets the stored path. */
  image: (label: Phrase, { required, ...extras }: Extras & Required = {}): Field<string> => ({
    label,
    kind: 'image',
    hint: t('png、gif 或 jpeg 文件的路径', 'path of a png, gif or jpeg file'),
    ...extras,
    parse(text) {
      const typed = present(text, required).trim();
      if (typed && storedImagePath(typed) === undefined) readImage(typed);
      return typed;
    },
    upload: async (session, typed) => typed && (storedImagePath(typed) ?? uploadImage(session, readImage(typed))),
  }),

  /** HTML, kept byte for byte. Images added from local files are uploaded on saving. */
  rich: (label: Phrase, { required, ...extras }: Extras & Required = {}): Field<string> => ({
    label,
    kind: 'rich',
    hint: 'HTML',
    ...extras,
    parse(html) {
      present(html.replace(/<(?!img\b)[^<>]*>|&nbsp;/gi, ''), required);
      return atMost(html, 1_000_000);
    },
    async upload(session, html, stored) {
      let uploaded = html;
      const theirs = localSources(stored);
      for (const source of localSources(html)) {
        if (theirs.has(source)) continue;
        const link = imageLink(session, await uploadImage(session, readImage(source)));
        uploaded = uploaded.replaceAll(`"${source}"`, () => `"${link}"`);
      }
      return uploaded;
    },
  }),
};
