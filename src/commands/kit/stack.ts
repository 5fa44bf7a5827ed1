import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { posix } from 'node:path';

const placeInChunk = /(?<=\(|at (?:async )?)((?:\/|[A-Z]:\\).*\.cjs):(\d+):(\d+)/g;

/**
 * An error's stack, with source files and lines in place of the built chunks. The maps are read only here: Node's own
 * support would read them at every start, and does not see what bin/chunks.js loads.
 */
export function sourceStack(error: unknown): string {
  const stack = error instanceof Error && error.stack ? error.stack : String(error);
  return stack.replace(placeInChunk, (place, chunk: string, line: string, column: string) => {
    if (!existsSync(`${chunk}.map`)) return place;
    const map = new SourceMap(JSON.parse(readFileSync(`${chunk}.map`, 'utf8')));
    const found = map.findEntry(Number(line) - 1, Number(column) - 1);
    if (!('originalSource' in found) || !found.originalSource) return place;
    return `${posix.join('dist', found.originalSource)}:${found.originalLine + 1}:${found.originalColumn + 1}`;
  });
}
