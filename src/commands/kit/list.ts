import { type Command, Option } from 'commander';
import { InputError } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { defaultPageSize, exactPage, type PageRequest, warningsOn } from '../../domain/paging.ts';
import { formatRange } from '../../domain/ranges.ts';
import { dayOf } from '../../domain/time.ts';
import { type Sorting, sortedRows } from '../../engine/declare/arranging.ts';
import type { CellContext } from '../../engine/declare/columns.ts';
import { field, playerFilter } from '../../engine/declare/fields.ts';
import { fieldEntries } from '../../engine/declare/form.ts';
import { computed, defaultRangeOf, type List } from '../../engine/declare/list.ts';
import { loadOptions } from '../../engine/declare/options.ts';
import { exported } from '../../engine/export/export.ts';
import { everyPage, Tally } from '../../engine/export/pages.ts';
import type { Session } from '../../engine/session.ts';
import { joinedIfAny, type Phrase, type Say, t } from '../../text/phrase.ts';
import { openSession } from './connection.ts';
import type { Context } from './context.ts';
import { exitCodes } from './exit.ts';
import {
  addFieldFlags,
  draftFromFlags,
  type Flags,
  flagName,
  parseDatedFlags,
  parseFilterFlags,
  parseFlags,
} from './flags.ts';
import { addOutputFlags, addSortFlag, chosenFormat, chosenSorting, fileOf, type OutputFlags } from './output-flags.ts';
import { writeRows } from './rows.ts';

// `--sort` and `--user` where the server has neither: the whole list is read, and paged here.
const mostRows = 200_000;

interface Arrangement<Row> {
  user: Id | undefined;
  sorting: Sorting<Row> | undefined;
  cellContext(): Promise<CellContext>;
  say: Say;
}

function arranged<Row, Filter>(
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

const pagingFields = (size: number) => ({
  page: field.whole(t('页码', 'The page'), { min: 1, initial: '1' }),
  pageSize: field.whole(t('每页条数', 'Rows to a page'), { min: 1, max: 10_000, initial: String(size) }),
});

export const userFields = { user: playerFilter() };

const hasFlag = <Row, Filter>({ filters }: List<Row, Filter>, flag: string) =>
  fieldEntries(filters).some(([name, input]) => flagName(name, input) === flag);

/** Its rows have a player, and the server cannot filter by one, or only loosely. */
const siftsByUser = <Row, Filter>(list: List<Row, Filter>) =>
  Boolean(list.whose ?? list.player) && !hasFlag(list, 'user');

/** A list whose server sorts keeps its own words for that. */
function sortsHere<Row, Filter>({ filters }: List<Row, Filter>, sort: string | undefined): sort is string {
  const [, own] = fieldEntries(filters).find(([, { flag }]) => flag === 'sort') ?? [];
  try {
    return sort !== undefined && !own?.parse(sort, new Date());
  } catch {
    return true;
  }
}

export async function printList<Row extends object, Filter>(
  context: Context,
  session: Session,
  whole: List<Row, Filter>,
  given: Flags & OutputFlags,
): Promise<void> {
  const { io } = context;
  const cellContext = async () => {
    const optionsOf = await loadOptions(
      session,
      whole.columns.map(({ options }) => options),
    );
    return { now: session.now(), optionsOf, compact: false };
  };
  const sorting = sortsHere(whole, given.sort) ? chosenSorting(whole.columns, given.sort) : undefined;
  const user = siftsByUser(whole) ? parseFilterFlags(userFields, given, session.now()).user : undefined;
  const narrowing = user && whole.playerFilter && given.by === undefined && { [whole.playerFilter]: user };
  const flags: Flags & OutputFlags = { ...narrowing, ...given, ...(sorting && { sort: undefined }) };
  const list = arranged(whole, { user, sorting, cellContext, say: io.say });
  const filter = await parseDatedFlags(session, list.filters, flags, list.local);
  const { page, pageSize } = parseFlags(
    { fields: pagingFields(list.pageSize ?? defaultPageSize) },
    flags,
    session.now(),
  );
  const readsAll = flags.all || (flags.output !== undefined && flags.page === undefined);
  const read = (request: PageRequest) => session.onServerDay(() => list.fetch(session, filter, request));
  const tally = new Tally();
  let totals: Row | undefined;
  let shown = 0;
  let total = 0;
  const warnings: Phrase[] = [];
  let unreadable = 0;
  async function* pages() {
    const source = readsAll
      ? everyPage(session, list, filter, tally, flags.pageSize ? pageSize : undefined)
      : [await exactPage(read, { index: page, size: pageSize })];
    for await (const part of source) {
      shown += part.rows.length;
      total = part.total;
      unreadable += part.unreadable?.length ?? 0;
      if (!readsAll) warnings.push(...warningsOn(part));
      totals ??= part.totals;
      if (total === 0) io.noNews();
      yield part.rows;
    }
  }
  await writeRows(
    context,
    { ...flags, sort: undefined },
    { columns: list.columns, pages: pages(), tally, totals: () => totals, cellContext },
  );
  if (context.exitCode === exitCodes.workRemains) return;
  if (list.note && chosenFormat(flags) === 'table') io.note(list.note);
  if (tally.warning) io.warn(tally.warning);
  for (const warning of warnings) io.note(warning);
  if (warnings.length > 0 || warningsOn(tally).length > 0) context.exitCode = exitCodes.workRemains;
  const file = fileOf(flags);
  if (file && io.streams.stderr.isTTY) io.note(exported(shown, file));
  if (total === 0 && !flags.json && !flags.format) io.note(t('暂无数据', 'No rows'));
  else if (shown + unreadable < total && !readsAll)
    io.note(t(`共 ${total} 条，此页 ${shown} 条；--all 取全部`, `${shown} of ${total} rows; --all reads them all`));
  const usual = defaultRangeOf(list, draftFromFlags(list.filters, flags), filter);
  const days = usual && formatRange(usual.range(dayOf(session.now())));
  if (days) io.note(t(`只查了 ${days}；更早的用 --from`, `Only ${days} was read; --from goes further back`));
}

/** Makes `command` print a declared list. `pick` chooses among lists that share their filters. */
export function listCommand<Row extends object, Filter>(
  command: Command,
  context: Context,
  list: List<Row, Filter>,
  pick: (flags: Flags) => List<Row, Filter> = () => list,
): Command {
  addFieldFlags(command, context, list.filters);
  if (siftsByUser(list)) addFieldFlags(command, context, userFields);
  if (!hasFlag(list, 'sort')) addSortFlag(command, context);
  addFieldFlags(command, context, pagingFields(list.pageSize ?? defaultPageSize));
  command.addOption(new Option('--all', context.io.say(t('取全部页', 'Every page'))).conflicts('page'));
  return addOutputFlags(command, context).action(() =>
    printList(context, openSession(context), pick(command.opts()), command.opts()),
  );
}
