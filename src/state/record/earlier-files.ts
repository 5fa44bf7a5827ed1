// The part of the importer that is needed before it is loaded: is there anything to import, and keeping older releases out.
import { statSync } from 'node:fs';
import { errorCode } from '../../domain/errors.ts';
import type { RecordFolder } from './folder.ts';

/** What releases kept in a server's folder before there was a record.db. */
export const earlierFiles = [
  'journal',
  'copies',
  'open',
  'keys',
  'runs',
  ...['holds', 'runs', 'notes', 'shift-notes', 'exclusions', 'top-up-limits'].map((name) => `${name}.json`),
];

/** They are gathered here once they are imported, and the folder then takes its lasting name. */
export const movingAside = 'earlier-files.moving';

export const hasEarlierFiles = (folder: RecordFolder): boolean =>
  [...earlierFiles, movingAside].some((name) => folder.has(name));

/** Those releases open this file before every write, so a folder in its place stops them, a running one too. */
const earlierLock = 'locks/journal.lock';

export const isShutOut = (folder: RecordFolder): boolean =>
  statSync(folder.at(earlierLock), { throwIfNoEntry: false })?.isDirectory() ?? false;

/** False if one of them made the file again in between. */
export function shutOutEarlierReleases(folder: RecordFolder): boolean {
  if (isShutOut(folder)) return true;
  folder.remove(earlierLock);
  try {
    folder.makeFolder(folder.at(earlierLock));
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
  return isShutOut(folder);
}
