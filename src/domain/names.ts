// Names and accounts as people, forms and banks write them.
import { clean } from '../text/clean.ts';

/** They differ in spaces, width and case, and mean the same. */
export const comparable = (text: string): string => clean(text).normalize('NFKC').toLowerCase().replace(/\s/g, '');

export const isMasked = (text: string): boolean => text.includes('*');

/** What stands before the first star, and after the last. */
export const visibleEnds = (text: string): [string, string] =>
  isMasked(text) ? [text.slice(0, text.indexOf('*')), text.slice(text.lastIndexOf('*') + 1)] : [text, text];

/** Whether two comparable texts can be the same one. Stars stand for what a bank leaves out: `*三`, `6222****1234`. */
export function mayBeSame(a: string, b: string): boolean {
  if (!isMasked(a)) return isMasked(b) ? mayBeSame(b, a) : a === b;
  const [[start, end], [otherStart, otherEnd]] = [visibleEnds(a), visibleEnds(b)];
  return (
    (otherStart.startsWith(start) || (isMasked(b) && start.startsWith(otherStart))) &&
    (otherEnd.endsWith(end) || (isMasked(b) && end.endsWith(otherEnd)))
  );
}
