// YAML from a file. The library sets no limits of its own, so it is fed a token at a time and stopped at ours.
import {
  Composer,
  CST,
  type Document,
  isAlias,
  isCollection,
  isPair,
  isScalar,
  Lexer,
  LineCounter,
  Parser,
} from 'yaml';
import { InputError } from '../../domain/errors.ts';
import { type Phrase, t } from '../../text/phrase.ts';

/** It never quotes the line, which may hold a secret that someone put there. */
export class YamlError extends InputError {
  constructor(
    text: Phrase,
    readonly line: number,
  ) {
    super(text);
  }
}

export class YamlLimitError extends YamlError {}

const limits = {
  lines: [100_000, t('行', 'lines')],
  tokens: [300_000, t('个词和符号', 'words and signs')],
  levels: [64, t('层嵌套', 'levels of nesting')],
  aliases: [1000, t('个别名', 'aliases')],
  nodes: [100_000, t('个键和值（别名展开后）', 'keys and values, with aliases expanded')],
  characters: [2 ** 23, t('个字符（别名展开后）', 'characters, with aliases expanded')],
  folded: [
    1_000_000,
    t(
      '个字符（跨行或含 JSON 以外转义的双引号文字）',
      'characters in double quotes that span lines or use escapes that JSON lacks',
    ),
  ],
} as const;

type LineAt = (offset?: number) => number;

function check(limit: keyof typeof limits, count: number, line: () => number): void {
  const [most, unit] = limits[limit];
  if (count <= most) return;
  const figure = most.toLocaleString('en');
  throw new YamlLimitError(t(`超过 ${figure} ${unit.zh}的上限`, `Over the limit of ${figure} ${unit.en}`), line());
}

/** By offset, the double-quoted values that the library was spared. */
type Lifted = Map<number, string>;

/** Undefined unless it is a JSON string too, which then means the same. */
function asJsonString(lexeme: string): string | undefined {
  try {
    return JSON.parse(lexeme);
  } catch {
    return undefined;
  }
}

const shortestLifted = 32;

function* tokensOf(source: string, lineCounter: LineCounter, lineAt: LineAt, lifted: Lifted): Generator<CST.Token> {
  const parser = new Parser(lineCounter.addNewLine);
  const here = () => lineAt(parser.offset);
  let [tokens, aliases, documents, folded] = [0, 0, 0, 0];
  let previous = '';
  function* checked(found: Iterable<CST.Token>) {
    for (const token of found) {
      if (token.type === 'error') throw new YamlError(token.message, lineAt(token.offset));
      if (token.type === 'document' && ++documents > 1)
        throw new YamlError(t('文件含有多个文档', 'The file holds several documents'), lineAt(token.offset));
      yield token;
    }
  }
  // The library builds a double-quoted value a character at a time, at some 40 bytes each. So it gets a blank of the
  // same length in single quotes, and the value is put in afterwards.
  const lightened = (lexeme: string) => {
    if (lexeme.length < shortestLifted || lexeme[0] !== '"' || previous === CST.SCALAR) return lexeme;
    const value = asJsonString(lexeme);
    if (value === undefined) {
      folded += lexeme.length;
      check('folded', folded, here);
      return lexeme;
    }
    lifted.set(parser.offset, value);
    return `'${'x'.repeat(lexeme.length - 2)}'`;
  };
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(source)) {
    if (lexeme !== CST.SCALAR) check('tokens', ++tokens, here);
    if (CST.tokenType(lexeme) === 'alias') check('aliases', ++aliases, here);
    yield* checked(parser.next(lightened(lexeme)));
    previous = lexeme;
    // The stack holds the document and the value being read, too.
    check('levels', parser.stack.length - 2, here);
  }
  yield* checked(parser.end());
}

/** Puts in the place of each alias and blank what it stands for, counting what that adds up to. */
function resolveAliases(document: Document, lineAt: LineAt, lifted: Lifted): void {
  const anchors = new Map<string, { node: unknown; nodes: number; characters: number }>();
  let [nodes, characters] = [0, 0];
  const resolved = <Node>(node: Node): Node => {
    if (isPair(node)) return Object.assign(node, { key: resolved(node.key), value: resolved(node.value) });
    if (!isAlias(node) && !isScalar(node) && !isCollection(node)) return node;
    const here = () => lineAt(node.range?.[0]);
    if (isScalar(node)) node.value = lifted.get(node.range?.[0] ?? -1) ?? node.value;
    const before = { nodes, characters };
    const target = isAlias(node) ? anchors.get(node.source) : undefined;
    if (isAlias(node) && !target)
      throw new YamlError(t('别名前面没有锚点', 'The alias has no anchor before it'), here());
    nodes += target?.nodes ?? 1;
    characters += target?.characters ?? (isScalar(node) ? String(node.value).length : 0);
    check('nodes', nodes, here);
    check('characters', characters, here);
    if (isCollection(node)) node.items = node.items.map(resolved);
    if (node.anchor)
      anchors.set(node.anchor, { node, nodes: nodes - before.nodes, characters: characters - before.characters });
    return (target?.node ?? node) as Node;
  };
  document.contents = resolved(document.contents);
}

/** Text copied from a web page has no-break spaces before and after its keys. No key is longer than 1,024. */
const tidied = (source: string) =>
  source
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]{0,1024}[^\s:"<]{1,1024}:\u00a0?/gm, (start) => start.replaceAll('\u00a0', ' '));

/** One document, without aliases. Under `failsafe` every value stays text. */
export function readYaml(text: string, schema: 'core' | 'failsafe'): { document: Document; lineAt: LineAt } {
  const source = tidied(text);
  const lineCounter = new LineCounter();
  const lineAt: LineAt = (offset = 0) => lineCounter.linePos(offset).line;
  const lines = source.split('\n', limits.lines[0] + 2).length - 1;
  check('lines', lines, () => lines);

  // The library would collect an error, stack and all, for each of a million bad characters; the first is enough.
  let first: YamlError | undefined;
  const onError = (at: number | number[] | { offset: number }, _code: string, message: string, isWarning = false) => {
    if (isWarning) return;
    first ??= new YamlError(message, lineAt(typeof at === 'number' ? at : Array.isArray(at) ? at[0] : at.offset));
    throw first;
  };
  // Its check for repeated keys takes the square of their number.
  const composer = new Composer({ schema, uniqueKeys: false, logLevel: 'error' });
  Object.assign(composer, { onError });
  const lifted: Lifted = new Map();
  const [document] = [...composer.compose(tokensOf(source, lineCounter, lineAt, lifted), true, source.length)] as [
    Document.Parsed,
  ];
  const [error] = document.errors;
  if (error) throw new YamlError(error.message, lineAt(error.pos[0]));
  resolveAliases(document, lineAt, lifted);
  return { document, lineAt };
}
