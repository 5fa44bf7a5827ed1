import { useCallback, useMemo, useRef, useState } from 'react';
import { InputError, RefusedError } from '../../../domain/errors.ts';
import {
  defaultPageSize,
  exactPage,
  firstRows,
  oldestFirstPage,
  type PageRequest,
  pageOf,
  pageSizes,
  sizeOf,
} from '../../../domain/paging.ts';
import { rowSearch, sortedRows } from '../../../engine/declare/arranging.ts';
import { type Draft, field } from '../../../engine/declare/fields.ts';
import { fieldEntries, impliedBy, initialDraft, parseForm } from '../../../engine/declare/form.ts';
import type { List } from '../../../engine/declare/list.ts';
import { loadOptions } from '../../../engine/declare/options.ts';
import type { Session } from '../../../engine/session.ts';
import { pendingWatch } from '../../../operations/money/pending.ts';
import { joinedIfAny, t } from '../../../text/phrase.ts';
import { useSay, useTerminal } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import type { Binding } from '../../../ui/keys.tsx';
import { pick } from '../../../ui/Picker.tsx';
import { useFormDialog } from '../forms.tsx';
import { loadingText } from '../LoadNotice.tsx';
import { useSession } from '../session.ts';
import { useLoad, usePolling } from '../use-load.ts';
import { useArrangement } from './use-arrangement.tsx';

/** Sorting and narrowing cover this many rows. */
const mostArranged = 5000;

const partlyArranged = (count: number, total: number) =>
  t(
    `排序和查找只涵盖 ${total} 条中的前 ${count} 条；可用 / 缩小范围`,
    `Sorting and narrowing cover only the first ${count} of ${total} rows; / filters them`,
  );

/** Without a page, all that can be arranged. */
async function readRows<Row, Filter>(session: Session, list: List<Row, Filter>, filter: Filter, page?: PageRequest) {
  const read = (part: PageRequest) => list.fetch(session, filter, part);
  const byAge = list.ageOrder?.(filter);
  if (page) return byAge ? oldestFirstPage(read, page, byAge) : exactPage(read, page);
  const found = await firstRows(read, mostArranged);
  return byAge ? { ...found, rows: found.rows.toSorted(byAge) } : found;
}

/** A list's filter, order and page, the rows that they give, and the keys that change them. */
export function useQuery<Row, Filter>(list: List<Row, Filter>, initialFilter: Draft) {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const say = useSay();
  const { keyboard } = useTerminal();
  const [draft, setDraft] = useState<Draft>({ ...initialDraft(list.filters), ...initialFilter });
  const [page, setPage] = useState<PageRequest>({ index: 1, size: list.pageSize ?? defaultPageSize });
  const goTo = (index: number) => setPage({ ...page, index });
  const arrangement = useArrangement(list, () => page.index > 1 && goTo(1));
  const { sorting, text } = arrangement;
  const asked = arrangement.isArranged ? undefined : page;

  // The filter form's own reading, which the next load takes over.
  const tried = useRef<{ draft: Draft; rows: ReturnType<typeof readRows<Row, Filter>> }>(undefined);
  const load = useCallback(async () => {
    const ready = tried.current?.draft === draft ? tried.current.rows : undefined;
    tried.current = undefined;
    // Parsed at each load, so that "today" moves on at midnight.
    const filter = parseForm({ fields: list.filters }, draft, session.now());
    const sources = [...list.columns, ...fieldEntries(list.filters).map(([, input]) => input)].map(
      ({ options }) => options,
    );
    const [found, optionsOf] = await Promise.all([
      ready ?? readRows(session, list, filter, asked),
      loadOptions(session, sources),
    ]);
    return { ...found, optionsOf, filter, draft, page: asked };
  }, [session, list, draft, asked]);
  const answer = useLoad(load, list.live ? pendingWatch(session).queues : list.cue?.(session));
  usePolling(answer.poll, list.live ? session.timing.refreshMs : undefined);

  // Rows of an earlier filter must not pass for the answer to one that has failed.
  const found = answer.error && answer.data?.draft !== draft ? undefined : answer.data;
  const search = useMemo(() => {
    if (!found) return undefined;
    const context = { now: session.now(), optionsOf: found.optionsOf, compact: false };
    return rowSearch(sorting ? sortedRows(found.rows, sorting, context, say) : found.rows, list.columns, context, say);
  }, [session, list, found, sorting, say]);
  const data = useMemo(() => {
    if (!found || !search || (asked && found.page)) return found;
    const read = sizeOf(found);
    const caveats = [found.caveat, !asked && !found.page && read < found.total && partlyArranged(read, found.total)];
    return {
      ...found,
      ...pageOf(search(text), page),
      // They are the sums of the whole result.
      totals: text ? undefined : found.totals,
      caveat: joinedIfAny(caveats, t('；', '; ')),
      page,
    };
  }, [found, search, text, page, asked]);
  const loaded = { ...answer, data };

  const pageCount = Math.max(1, Math.ceil((data?.total ?? 0) / page.size));
  if (data && !answer.loading && page.index > pageCount) goTo(pageCount);

  const askFilter = () =>
    openForm({
      form: { title: t('筛选', 'Filter'), fields: list.filters },
      initial: draft,
      submitLabel: t('查询', 'Search'),
      busyLabel: loadingText,
      async onSubmit(_filter, given) {
        const initial = initialDraft(list.filters);
        const implied = Object.entries(impliedBy(list.filters, given)).filter(
          ([name]) => given[name] === initial[name],
        );
        const typed = { ...given, ...Object.fromEntries(implied) };
        const filter = parseForm({ fields: list.filters }, typed, session.now());
        const rows = readRows(session, list, filter, asked && { ...asked, index: 1 });
        // What is wrong with the filter is mended in the form. Any other failure is the list's to show.
        await keyboard.holdWhile(rows).catch((error) => {
          if (error instanceof InputError || error instanceof RefusedError) throw error;
        });
        tried.current = { draft: typed, rows };
        setDraft(tried.current.draft);
        goTo(1);
      },
    });
  const askPage = () =>
    openForm({
      form: {
        title: t('跳到第几页', 'Go to page'),
        fields: { index: field.whole(t('页码', 'Page'), { min: 1, max: pageCount, hint: `1-${pageCount}` }) },
      },
      onSubmit: ({ index }) => goTo(index),
    });
  const askSize = async () => {
    const choices = pageSizes.map((value) => ({ value, label: String(value) }));
    const size = await pick(dialogs, { title: t('每页条数', 'Rows to a page'), choices, initial: page.size });
    if (size) setPage({ index: 1, size });
  };

  const bindings: (Binding | false)[] = [
    fieldEntries(list.filters).length > 0 && {
      keys: ['/'],
      label: t('筛选', 'Filter'),
      hint: true,
      onPress: askFilter,
    },
    {
      keys: ['right', 'l'],
      label: t('下一页', 'Next page'),
      hint: pageCount > 1,
      disabled: page.index >= pageCount ? t('已是最后一页', 'This is the last page') : undefined,
      onPress: () => goTo(page.index + 1),
    },
    {
      keys: ['left', 'h'],
      label: t('上一页', 'Previous page'),
      disabled: page.index === 1 ? t('已是第一页', 'This is the first page') : undefined,
      onPress: () => goTo(page.index - 1),
    },
    { keys: ['p'], label: t('跳页', 'Go to page'), onPress: askPage },
    { keys: ['z'], label: t('每页条数', 'Rows to a page'), onPress: askSize },
  ];
  return { loaded, draft, page, pageCount, arrangement, unnarrowed: found?.total, bindings };
}

export type Query<Row, Filter> = ReturnType<typeof useQuery<Row, Filter>>;
