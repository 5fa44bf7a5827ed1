// `--sort` and `--user` where the server has neither: the whole list is read, and paged here.
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { type Sorting, sortedRows } from '../../engine/declare/arranging.ts';
import type { CellContext } from '../../engine/declare/columns.ts';
import { computed, type List } from '../../engine/declare/list.ts';
import { everyPage, Tally } from '../../engine/export/pages.ts';
import { joinedIfAny, type Say, t } from '../../text/phrase.ts';

const mostRows = 200_000;

interface Arrangement<Row> {
  user: Id | undefined;
  sorting: Sorting<Row> | undefined;
  cellContext(): Promise<CellContext>;
  say: Say;
}

export function arranged<Row, Filter>(
  list: List<Row, Filter>,
  { user, sorting, cellContext, say }: Arrangement<Row>,
): List<Row, Filter> {
  if (!user && !sorting) return list;
  let totals: Row | undefined;
  const gather = computed<Row, object>(async (session, filter) => {
    const [tally, kept] = [new Tally(), [] as Row[]];
    for await (const page of everyPage(session, list, filter as Filter, tally)) {
      if (page.total > mostRows)
        throw new InputError(
          t(
            `共 ${page.total} 条，超过排序和筛选的上限 200,000 条；请缩小范围`,
            `There are ${page.total} rows, over the limit of 200,000 for sorting and sifting; narrow the filter`,
          ),
        );
      totals ??= user ? undefined : page.totals;
      for (const row of page.rows) if (!user || (list.whose ?? list.player)?.(row) === user) kept.push(row);
    }
    const rows = sorting ? sortedRows(kept, sorting, await cellContext(), say) : kept;
    return {
      slots: [...tally.unreadable, ...rows],
      caveat: joinedIfAny([tally.caveat, tally.shortfall], t('；', '; ')),
    };
  });
  return {
    ...list,
    fetch: async (session, filter, page) => ({ ...(await gather(session, filter as object, page)), totals }),
  };
}
