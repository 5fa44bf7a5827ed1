import { useState } from 'react';
import type { Sorting } from '../../../engine/declare/arranging.ts';
import type { List } from '../../../engine/declare/list.ts';
import { joined, t } from '../../../text/phrase.ts';
import { useDialogs } from '../../../ui/dialogs.tsx';
import type { Binding } from '../../../ui/keys.tsx';
import { pick } from '../../../ui/Picker.tsx';

export const describeSorting = <Row>({ column, descending }: Sorting<Row>) =>
  joined([column.label, descending ? '↓' : '↑'], '');

/** How the operator has sorted and narrowed a list, and the keys that do it. */
export function useArrangement<Row>(list: List<Row, unknown>, onChange: () => void) {
  const dialogs = useDialogs();
  const [sorting, setSorting] = useState<Sorting<Row>>();
  const [text, setText] = useState('');
  const [isTyping, setTyping] = useState(false);

  const narrow = (typed: string) => {
    setText(typed);
    onChange();
  };
  const askSorting = async () => {
    const sortings = list.columns.map((column) => ({
      column,
      descending: column === sorting?.column ? !sorting.descending : ['money', 'number'].includes(column.kind),
    }));
    const chosen = await pick<Sorting<Row> | null>(dialogs, {
      title: t('按哪一列排序；再选一次则反向', 'Sort by what? The same column again reverses it'),
      choices: [
        ...sortings.map((value) => ({ value, label: describeSorting(value) })),
        ...(sorting ? [{ value: null, label: t('恢复原来的顺序', 'The usual order') }] : []),
      ],
      initial: sortings.find(({ column }) => column === sorting?.column),
    });
    if (chosen === undefined) return;
    setSorting(chosen ?? undefined);
    onChange();
  };
  const clear: Binding = {
    keys: ['escape'],
    label: t('清除查找', 'Clear the search'),
    hint: true,
    run() {
      setTyping(false);
      narrow('');
    },
  };
  const bindings: (Binding | false)[] = isTyping
    ? [{ keys: ['enter', 'tab'], label: t('确定', 'Done'), hint: true, run: () => setTyping(false) }, clear]
    : [
        text !== '' && clear,
        { keys: ['F'], label: t('查找', 'Narrow'), hint: true, run: () => setTyping(true) },
        { keys: ['S'], label: t('排序', 'Sort'), hint: 'last', run: askSorting },
      ];
  return { sorting, text, isTyping, isArranged: isTyping || text !== '' || sorting !== undefined, narrow, bindings };
}
