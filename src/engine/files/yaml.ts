import { type Document, isAlias, isCollection, isNode, isPair, LineCounter, type Node, parseDocument } from 'yaml';
import { InputError } from '../../domain/errors.ts';
import { labelled, type Phrase, t } from '../../text/phrase.ts';
import { nestedTooDeeply } from './source.ts';

/** It never quotes the line, which may hold a secret that someone put there. */
export class YamlError extends InputError {
  constructor(
    text: Phrase,
    readonly line: number,
  ) {
    super(text);
  }
}

/** The library takes up to a thousand times a file's size in memory. */
export const maxYamlKilobytes = 160;
const maxBytes = maxYamlKilobytes * 1024;

export const isTooLargeAsYaml = (text: string): boolean => Buffer.byteLength(text) > maxBytes;

const tooLarge = t(
  `YAML 超过 ${maxYamlKilobytes} KB 的上限（别名按展开后计）`,
  `The YAML is over the limit of ${maxYamlKilobytes} KB, with any aliases written out`,
);

/** Where the library's own words are meant for a programmer. */
const causes: Record<string, Phrase> = {
  RESOURCE_EXHAUSTION: nestedTooDeeply,
  MULTIPLE_DOCS: t('文件含有多个文档', 'The file holds several documents'),
};

type LineAt = (offset?: number) => number;

/** The library resolves aliases only into values without lines, and takes the square of their number for it. */
function writeOutAliases(document: Document, size: number, lineAt: LineAt): void {
  const anchors = new Map<string, { node: Node; size: number }>();
  let total = size;
  const written = <Item>(node: Item): Item => {
    if (isPair(node)) return Object.assign(node, { key: written(node.key), value: written(node.value) });
    if (!isNode(node)) return node;
    const [[start, end], before] = [node.range ?? [0, 0], total];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (!target) throw new YamlError(t('别名前面没有锚点', 'The alias has no anchor before it'), lineAt(start));
      total += target.size;
      if (total > maxBytes) throw new YamlError(tooLarge, lineAt(start));
      return target.node as Item;
    }
    if (isCollection(node)) node.items = node.items.map(written);
    if (node.anchor) anchors.set(node.anchor, { node, size: end - start + total - before });
    return node;
  };
  document.contents = written(document.contents);
}

/** Text copied from a web page has no-break spaces before and after its keys. No key is longer than 1,024. */
const tidied = (source: string) =>
  source
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]{0,1024}[^\s:"<]{1,1024}:\u00a0?/gm, (start) => start.replaceAll('\u00a0', ' '));

/** One document, without aliases. Under `failsafe` every value stays text. */
export function readYaml(text: string, schema: 'core' | 'failsafe'): { document: Document; lineAt: LineAt } {
  if (isTooLargeAsYaml(text)) throw new YamlError(tooLarge, 1);
  const lineCounter = new LineCounter();
  const lineAt: LineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const { stackTraceLimit } = Error;
  try {
    // The library keeps an error for each bad character, and their stacks would take seconds.
    Error.stackTraceLimit = 0;
    // Its check for repeated keys takes the square of their number, so the readers make their own.
    const document = parseDocument(tidied(text), {
      schema,
      lineCounter,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const [error] = document.errors;
    if (error)
      throw new YamlError(
        causes[error.code] ?? labelled(t('YAML 格式错误', 'Not valid YAML'), error.message),
        lineAt(error.pos[0]),
      );
    writeOutAliases(document, text.length, lineAt);
    return { document, lineAt };
  } catch (error) {
    throw error instanceof RangeError ? new YamlError(nestedTooDeeply, 1) : error;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}
