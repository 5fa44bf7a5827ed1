// What the server had at an export, as a set of digests in one line of the file: `FORMAT.ROUND.DIGESTS.CHECK`.
import { createHash } from 'node:crypto';
import { t } from '../../../text/phrase.ts';
import { marks } from './origin.ts';
import { type FileItem, fileError } from './read.ts';

const format = '1';
/** 30 bits: among a thousand of them, a changed value passes for an old one once in a million times. */
const factLength = 5;

export const digest = (parts: readonly string[], length = 12): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64url').slice(0, length);

/** The path of an area or a row, or that of a field followed by its value. */
export type Fact = readonly string[];

export class Base {
  readonly text: string;
  /** The journal keeps under this key what applying the export has sent. */
  readonly key: string;
  private readonly facts: ReadonlySet<string>;

  /** The round tells apart two exports of the same settings, where that matters. */
  constructor(round: string, digests: string) {
    const check = digest([format, round, digests]);
    this.text = [format, round, digests, check].join('.');
    this.key = `export-${check}`;
    this.facts = new Set(digests.match(new RegExp(`.{${factLength}}`, 'g')));
  }

  has(fact: Fact): boolean {
    return this.facts.has(digest(fact, factLength));
  }
}

export const digestsOf = (facts: readonly Fact[]): string => facts.map((fact) => digest(fact, factLength)).join('');

const damaged = t(
  '这一行已损坏，或来自更新的 lotdesk，无法得知导出后服务器上改过什么；请恢复它，或重新导出',
  'It is damaged, or from a newer lotdesk, so what has changed since the export cannot be told; restore it, or export again',
);

/** Undefined if the file has none. */
export function readBase(name: string, top: readonly FileItem[]): Base | undefined {
  const item = top.find(({ path }) => path[0] === marks.base);
  if (!item) return undefined;
  // An editor may have wrapped the line.
  const text = item.text?.replace(/\s/g, '') ?? '';
  const [, round = '', digests = ''] = text.split('.', 3);
  const base = new Base(round, digests);
  if (base.text !== text) throw fileError(name, [{ line: item.line, path: item.path, message: damaged }]);
  return base;
}
