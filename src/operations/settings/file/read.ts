// A settings file as keys and texts, each with its line.
import { isMap, isScalar } from 'yaml';
import { InputError } from '../../../domain/errors.ts';
import { normalizeTyped } from '../../../domain/typed.ts';
import { readYaml, YamlError } from '../../../engine/files/yaml.ts';
import { joined, type Phrase, shortened, t } from '../../../text/phrase.ts';

export interface FileItem {
  path: readonly string[];
  line: number;
  /** Every value is kept as text, so that `2.0` and `0012` stay as they are written. */
  text?: string;
  children?: FileItem[] | undefined;
}

export interface Problem {
  line: number;
  path?: readonly string[];
  message: Phrase;
}

const mostProblems = 30;
const deepest = 8;

export function fileError(name: string, problems: readonly Problem[]): InputError {
  const lines = problems
    .toSorted((a, b) => a.line - b.line)
    .slice(0, mostProblems)
    .map(({ line, path, message }) => shortened(joined([`${name}:${line}`, path?.join('.'), message], ': ')));
  const more = problems.length - mostProblems;
  return new InputError(
    joined(
      [...lines, more > 0 && t(`另有 ${more} 处`, `and ${more} more`), t('未发送任何内容', 'Nothing was sent')],
      '\n',
    ),
  );
}

function parsed(name: string, source: string) {
  try {
    return readYaml(source, 'failsafe');
  } catch (error) {
    throw error instanceof YamlError ? fileError(name, [{ line: error.line, message: error.text }]) : error;
  }
}

export function readItems(name: string, source: string): FileItem[] {
  const { document, lineAt } = parsed(name, source);
  const itemOf = (node: unknown, path: string[], line: number): FileItem => {
    const fail = (message: Phrase, at = line) => fileError(name, [{ line: at, path, message }]);
    if (path.length > deepest) throw fail(t('层级太深，最多 8 层', 'Nested too deeply; the limit is 8 levels'));
    if (node === null) return { path, line, text: '' };
    if (isScalar(node))
      return {
        path,
        line,
        text: node.type === 'PLAIN' && /^(~|null)$/i.test(String(node.value)) ? '' : String(node.value ?? ''),
      };
    if (!isMap(node)) throw fail(t('应为“键: 值”，不能是列表', 'Expected `key: value`, not a list'));
    const seen = new Set<string>();
    const children = node.items.map(({ key, value }) => {
      if (!isScalar(key)) throw fail(t('键必须是文字', 'A key must be text'));
      const [word, at] = [String(key.value ?? ''), lineAt(key.range?.[0])];
      if (seen.has(normalizeTyped(word))) throw fail(t(`${word} 重复了`, `${word} is given twice`), at);
      seen.add(normalizeTyped(word));
      return itemOf(value, [...path, word], at);
    });
    return { path, line, children };
  };
  const { children } = itemOf(document.contents, [], 1);
  if (children) return children;
  throw fileError(name, [
    {
      line: 1,
      message: t(
        '文件中没有设置；见 lotdesk settings export',
        'There are no settings in it; see lotdesk settings export',
      ),
    },
  ]);
}
