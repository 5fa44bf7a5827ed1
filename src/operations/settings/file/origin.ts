// An export names its server. On any other, its ids mean nothing, and rows are paired by their names.
import { comparable } from '../../../domain/names.ts';
import { isSameServer } from '../../../domain/server.ts';
import { storedImagePath } from '../../../engine/declare/uploads.ts';
import { type Phrase, t } from '../../../text/phrase.ts';
import { type Contents, isSamePath, pathKey } from './entries.ts';
import type { FileItem, Problem } from './read.ts';

export const marks = { server: 'server', base: 'base', name: 'knownAs' };

const childNamed = ({ children }: FileItem, key: string) => children?.find(({ path }) => path.at(-1) === key);

const isMark = ({ path, children }: FileItem) =>
  !children &&
  (path.length === 1
    ? path[0] === marks.server || path[0] === marks.base
    : path.length === 3 && path[2] === marks.name);

const unmarked = (items: readonly FileItem[]): FileItem[] =>
  items
    .filter((item) => !isMark(item))
    .map((item) => ({ ...item, children: item.children && unmarked(item.children) }));

const cannotPair = (by: string) =>
  t(
    `文件来自另一台服务器，没有 ${by} 就认不出这一项`,
    `The file is from another server, so without ${by} this row cannot be told`,
  );

/** The file's keys, as this server has them. */
export function localised(
  top: readonly FileItem[],
  { entries, collections }: Contents,
  url: string,
  problems: Problem[],
) {
  const origin = top.find(({ path }) => path[0] === marks.server)?.text;
  if (!origin || isSameServer(origin, url)) return { items: unmarked(top), notes: [], isForeign: false };
  const notes: Phrase[] = [
    t(
      `文件来自 ${origin}：各项按名称或账号对应，不按 ID`,
      `The file is from ${origin}: rows are paired by name or number, not by id`,
    ),
  ];
  const taken = new Set<string>();

  const keyHere = (item: FileItem, parent: readonly string[]): string | Problem['message'][] => {
    const key = item.path.at(-1) ?? '';
    const collection = collections.find(({ path }) => isSamePath(path, parent));
    if (collection)
      return childNamed(item, collection.identity)?.text ? `new-${key}` : [cannotPair(collection.identity)];
    const fixed = entries.filter(({ path, knownAs }) => knownAs !== undefined && isSamePath(path.slice(0, -1), parent));
    if (fixed.length === 0) return key;
    const name = (childNamed(item, marks.name) ?? childNamed(item, 'name'))?.text;
    if (!name) return [cannotPair(marks.name)];
    const [same, ...others] = fixed.filter(({ knownAs = '' }) => comparable(knownAs) === comparable(name));
    if (!same) return [t(`这台服务器上没有 ${name}`, `This server has no ${name}`)];
    if (others.length > 0 || taken.has(pathKey(same.path)))
      return [t(`不止一项叫 ${name}`, `More than one row is called ${name}`)];
    taken.add(pathKey(same.path));
    return same.path.at(-1) ?? key;
  };

  const moved = (item: FileItem, parent: readonly string[]): FileItem[] => {
    if (storedImagePath(item.text ?? '') !== undefined) {
      const place = item.path.join('.');
      notes.push(t(`${place}：图片在那台服务器上，未采用`, `${place}: the image is on that server, and is left out`));
      return [];
    }
    const key = isMark(item) ? undefined : keyHere(item, parent);
    if (typeof key !== 'string') {
      problems.push(...(key ?? []).map((message) => ({ line: item.line, path: item.path, message })));
      return [];
    }
    const path = [...parent, key];
    return [{ ...item, path, children: item.children?.flatMap((child) => moved(child, path)) }];
  };
  return { items: top.flatMap((item) => moved(item, [])), notes, isForeign: true };
}
