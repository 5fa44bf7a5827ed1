export type Language = 'zh' | 'en';

/** Wording in both languages. */
export type Text = Readonly<Record<Language, string>>;

/** Wording, or data that reads the same in both languages. */
export type Phrase = Text | string;

export type Say = (phrase: Phrase) => string;

export const t = (zh: string, en: string): Text => ({ zh, en });

export const sayIn =
  (language: Language): Say =>
  (phrase) =>
    typeof phrase === 'string' ? phrase : phrase[language];

export const zh = sayIn('zh');
export const en = sayIn('en');

/** Joins the parts that are present, each language on its own. */
export function joined(parts: readonly (Phrase | undefined | null | false)[], separator: Phrase = ' '): Text {
  // One pass and no lists: a long statement comes here some hundred thousand times.
  let [inZh, inEn, isFirst] = ['', '', true];
  for (const part of parts) {
    if (!part) continue;
    inZh += isFirst ? zh(part) : zh(separator) + zh(part);
    inEn += isFirst ? en(part) : en(separator) + en(part);
    isFirst = false;
  }
  return t(inZh, inEn);
}

export const joinedIfAny = (...given: Parameters<typeof joined>): Text | undefined =>
  given[0].some(Boolean) ? joined(...given) : undefined;

export const labelled = (label: Phrase, value: Phrase): Text => joined([label, value], t('：', ': '));

const longestWhole = 600;
const kept = { start: 160, end: 80 };

function endsOf(text: string): string {
  if (text.length <= longestWhole) return text;
  const start = text.slice(0, kept.start).replace(/[\ud800-\udbff]$/, '');
  const end = text.slice(-kept.end).replace(/^[\udc00-\udfff]/, '');
  return `${start} … ${end}`;
}

const changed = (phrase: Phrase, change: (text: string) => string): Phrase =>
  typeof phrase === 'string' ? change(phrase) : t(change(phrase.zh), change(phrase.en));

/** For a message that quotes input, which may be of any length: a long one keeps only its ends. */
export const shortened = (phrase: Phrase): Phrase => changed(phrase, endsOf);

/** The same for a list of messages, one to a line. */
export const eachLineShortened = (phrase: Phrase): Phrase => changed(phrase, (text) => text.replace(/[^\n]+/g, endsOf));
