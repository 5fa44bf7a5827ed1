import { explain } from '../../domain/errors.ts';
import { countUnreadable, describeUnreadable, unreadableIn } from '../../domain/unreadable.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { Paragraph, type Piece } from '../../ui/Line.tsx';
import type { Loaded } from './use-load.ts';

type Status = Pick<Loaded<unknown>, 'data' | 'error' | 'loading'>;

export const loadingText = t('加载中…', 'Loading…');

/** What stands in place of data: loading, the error, or that there is none. */
export function LoadNotice({ loaded, empty = t('暂无数据', 'Nothing here') }: { loaded: Status; empty?: Phrase }) {
  if (loaded.error) return <Paragraph text={joined(['  ', explain(loaded.error)])} tone="bad" maxLines={2} />;
  const unreadable = unreadableIn(loaded.data);
  if (unreadable.length > 0)
    return <Paragraph text={joined(['  ', describeUnreadable(unreadable)])} tone="warn" maxLines={2} />;
  return <Paragraph text={joined(['  ', loaded.loading ? loadingText : empty])} tone="muted" maxLines={1} />;
}

export const staleText = t(' [已过时]', ' [stale]');

export const staleBecause = (error: unknown): Piece => ({ text: joined([staleText, explain(error)]), tone: 'bad' });

/** For a title line, when what is shown is not the answer to what is being asked. */
export function staleMark({ data, error, loading }: Status): Piece {
  if (data === undefined) return undefined;
  if (error) return staleBecause(error);
  return loading && { text: joined([' ', loadingText], ''), tone: 'muted' };
}

/** Names the rows that could not be read, anywhere in what was loaded. */
export function unreadableMark(data: unknown): Piece {
  const rows = unreadableIn(data);
  const [first] = rows;
  return first && { text: joined([' !', countUnreadable(rows), first.label, rows.length > 1 && '…']), tone: 'warn' };
}
