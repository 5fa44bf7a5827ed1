import { fieldEntries } from '../../../engine/declare/form.ts';
import { defaultRangeOf, type List } from '../../../engine/declare/list.ts';
import { fixedOptionsOnly } from '../../../engine/declare/options.ts';
import { joined, t } from '../../../text/phrase.ts';
import { useIsActive } from '../../../ui/keys.tsx';
import { Line } from '../../../ui/Line.tsx';
import { staleMark } from '../LoadNotice.tsx';
import { describeSorting } from './use-arrangement.tsx';
import type { Query } from './use-query.ts';

export function TitleLine<Row, Filter>({
  list,
  query,
  marked,
}: {
  list: List<Row, Filter>;
  query: Query<Row, Filter>;
  marked: number;
}) {
  const { loaded, draft, page, pageCount, arrangement, unnarrowed } = query;
  const optionsOf = loaded.data?.optionsOf ?? fixedOptionsOnly;
  const filters = fieldEntries(list.filters).map(([name, { label, options }]) => {
    const text = draft[name] ?? '';
    const labelOf = (word: string) =>
      (options && optionsOf(options).find((option) => option.name === word)?.label) ?? word;
    return text && joined([label, options ? joined(text.split(',').map(labelOf), ',') : text], ':');
  });
  const usual = loaded.data && defaultRangeOf(list, draft, loaded.data.filter);
  const total = loaded.data?.total;
  return (
    <Line
      pieces={[
        { text: joined([' ', list.title, ' '], ''), tone: useIsActive() ? 'selected' : 'strong' },
        staleMark(loaded),
        ' ',
        arrangement.sorting && { text: joined([describeSorting(arrangement.sorting), ' '], ''), tone: 'accent' },
        arrangement.sorting && list.queue && { text: t('不是最早的在前 ', 'not oldest first '), tone: 'warn' },
        { text: joined([...filters, usual?.label]), tone: 'muted' },
      ]}
      right={[
        marked > 0 && { text: t(` 已选 ${marked}`, ` ${marked} marked`), tone: 'accent' },
        total !== undefined &&
          (arrangement.text
            ? t(` 找到 ${total}/${unnarrowed} 条`, ` ${total} of ${unnarrowed} rows`)
            : t(` 共 ${total} 条`, ` ${total} rows`)),
        pageCount > 1 && t(` ${page.index}/${pageCount} 页`, ` page ${page.index}/${pageCount}`),
        ' ',
      ]}
    />
  );
}
