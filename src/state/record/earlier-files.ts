// The part of the importer that is needed before it is loaded: is there anything to import, and keeping older releases out.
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

export const hasEarlierFiles = (folder: RecordFolder): boolean => earlierFiles.some((name) => folder.has(name));

/** Those releases open this file before every write, so a folder in its place stops them, a running one too. */
export const earlierLock = 'locks/journal.lock';

export const shutOutEarlierReleases = (folder: RecordFolder): void => folder.makeFolder(folder.at(earlierLock));
