import { useCallback, useState } from 'react';
import { defaultPageSize, exactPage, type PageRequest, pageSizes } from '../../../domain/paging.ts';
import { type Draft, field } from '../../../engine/declare/fields.ts';
import { fieldEntries, initialDraft, parseForm } from '../../../engine/declare/form.ts';
import type { List } from '../../../engine/declare/list.ts';
import { loadOptions } from '../../../engine/declare/options.ts';
import { pendingWatch } from '../../../operations/money/pending.ts';
import { t } from '../../../text/phrase.ts';
import { useDialogs } from '../../../ui/dialogs.tsx';
import type { Binding } from '../../../ui/keys.tsx';
import { pick } from '../../../ui/Picker.tsx';
import { useFormDialog } from '../forms.tsx';
import { useSession } from '../session.ts';
import { useLoad, usePolling } from '../use-load.ts';

/** A list's filter and page, the rows that they give, and the keys that change them. */
export function useQuery<Row, Filter>(list: List<Row, Filter>, initialFilter: Draft) {
  const session = useSession();
  const dialogs = useDialogs();
  const openForm = useFormDialog();
  const [draft, setDraft] = useState<Draft>({ ...initialDraft(list.filters), ...initialFilter });
  const [page, setPage] = useState<PageRequest>({ index: 1, size: list.pageSize ?? defaultPageSize });

  const load = useCallback(async () => {
    // Parsed at each load, so that "today" moves on at midnight.
    const filter = parseForm({ fields: list.filters }, draft, session.now());
    const sources = [...list.columns, ...fieldEntries(list.filters).map(([, input]) => input)].map(
      ({ options }) => options,
    );
    const [found, optionsOf] = await Promise.all([
      exactPage((part) => list.fetch(session, filter, part), page),
      loadOptions(session, sources),
    ]);
    return { ...found, optionsOf, filter, draft, page };
  }, [session, list, draft, page]);
  const loaded = useLoad(load, list.live ? pendingWatch(session).queues : undefined);
  usePolling(loaded.poll, list.live ? session.timing.refreshMs : undefined);

  const pageCount = Math.max(1, Math.ceil((loaded.data?.total ?? 0) / page.size));
  if (loaded.data?.page === page && page.index > pageCount) setPage({ ...page, index: pageCount });
  const goTo = (index: number) => setPage({ ...page, index });

  const askFilter = () =>
    openForm({
      form: { title: t('筛选', 'Filter'), fields: list.filters },
      initial: draft,
      submitLabel: t('查询', 'Search'),
      onSubmit(_values, typed) {
        setDraft({ ...typed });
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
    fieldEntries(list.filters).length > 0 && { keys: ['/'], label: t('筛选', 'Filter'), hint: true, run: askFilter },
    {
      keys: ['right', 'l'],
      label: t('下一页', 'Next page'),
      hint: pageCount > 1,
      disabled: page.index >= pageCount ? t('已是最后一页', 'This is the last page') : undefined,
      run: () => goTo(page.index + 1),
    },
    {
      keys: ['left', 'h'],
      label: t('上一页', 'Previous page'),
      disabled: page.index === 1 ? t('已是第一页', 'This is the first page') : undefined,
      run: () => goTo(page.index - 1),
    },
    { keys: ['p'], label: t('跳页', 'Go to page'), run: askPage },
    { keys: ['z'], label: t('每页条数', 'Rows to a page'), run: askSize },
    { keys: ['r'], label: t('刷新', 'Reload'), run: loaded.reload },
  ];
  return { loaded, draft, page, pageCount, bindings };
}

export type Query<Row, Filter> = ReturnType<typeof useQuery<Row, Filter>>;
