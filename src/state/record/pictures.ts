// The settings that decide where money goes, as the last close saw them, and what changed behind the journal's back.
import type { Day } from '../../domain/time.ts';
import type { Phrase } from '../../text/phrase.ts';
import { Table } from './table.ts';

export interface Pictured {
  /** The action of its editor, and its id there. */
  editor: string;
  id: string | undefined;
  title: Phrase;
  texts: Record<string, string>;
}

export interface Picture {
  area: string;
  /** When the reading began, by the server's clock. */
  time: string;
  /** The edits of that same moment that it shows already, and those that it may show. */
  known: string[];
  perhaps: string[];
  items: Record<string, Pictured>;
}

export const pictures = new Table<Picture>('pictures', ({ area }) => ({ area }));

/** `day` is when it was noticed. */
export const storedFindings = new Table<{ day: Day; time: string; area: string; about: Phrase }>(
  'findings',
  ({ day }) => ({ day }),
);
