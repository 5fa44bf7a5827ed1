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
  const present = parts.filter((part): part is Phrase => Boolean(part));
  return t(present.map(zh).join(zh(separator)), present.map(en).join(en(separator)));
}

export const labelled = (label: Phrase, value: Phrase): Text => joined([label, value], t('：', ': '));
