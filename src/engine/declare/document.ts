// A report that is read as a whole. The page, the screen and the workbook all come from its parts.
import type { Phrase } from '../../text/phrase.ts';
import type { Column } from './columns.ts';

export interface Part<Row = object> {
  /** Its name for `--fields`. */
  name: string;
  title: Phrase;
  columns: readonly Column<Row>[];
  /** Null if they could not be read. */
  rows: readonly Row[] | null;
  /** On a page it stands without its title and its header. */
  isBare?: boolean;
  /** A row as a sentence, where that reads better than a table. */
  sentence?(row: Row): Phrase;
}

export const part = <Row extends object>(definition: Part<Row>): Part => definition as Part;

export interface Document {
  /** What it is of, and what it comes to. */
  heading: readonly Phrase[];
  parts: readonly Part[];
  footing?: Phrase;
  /** The same for a program. */
  data: object;
}
