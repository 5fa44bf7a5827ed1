import { RefusedError } from '../domain/errors.ts';
import { joined, type Phrase, t } from '../text/phrase.ts';

export function existing<Row>(row: Row | null | undefined, what: Phrase): Row {
  if (row) return row;
  throw new RefusedError(joined([t('找不到', 'Not found:'), what]));
}

/** The row of an action that works on one. */
export const theRow = <Row>([row]: readonly Row[]): Row => existing(row, t('这一行', 'the row'));
