import { readdirSync, readFileSync } from 'node:fs';

export const root = new URL('../../', import.meta.url);

export const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(new URL('docs', root)).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));

export const textOf = (page) => readFileSync(new URL(page, root), 'utf8');

const fenced = /^ *```(\w*)\n([\s\S]*?)^ *```$/gm;

export const blocksOf = (page) => [...textOf(page).matchAll(fenced)].map(([, language, text]) => ({ language, text }));

export const proseOf = (page) => textOf(page).replace(fenced, '');
