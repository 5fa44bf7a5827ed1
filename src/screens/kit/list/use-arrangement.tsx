import { Box } from 'ink';
import { useState } from 'react';
import type { Sorting } from '../../../engine/declare/arranging.ts';
import type { List } from '../../../engine/declare/list.ts';
import { joined, t } from '../../../text/phrase.ts';
import { widthOf } from '../../../text/width.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { useDialogs } from '../../../ui/dialogs.tsx';
import { TextField } from '../../../ui/editor/TextField.tsx';
import type { Binding } from '../../../ui/keys.tsx';
import { Line } from '../../../ui/Line.tsx';
import { Area } from '../../../ui/Panel.tsx';
import { pick } from '../../../ui/Picker.tsx';

export const describeSorting = <Row,>({ column, descending }: Sorting<Row>) =>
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
    onPress() {
      setTyping(false);
      narrow('');
    },
  };
  const bindings: (Binding | false)[] = isTyping
    ? [{ keys: ['enter', 'tab'], label: t('确定', 'Done'), hint: true, onPress: () => setTyping(false) }, clear]
    : [
        text !== '' && clear,
        { keys: ['F'], label: t('查找', 'Narrow'), hint: true, onPress: () => setTyping(true) },
        { keys: ['S'], label: t('排序', 'Sort'), hint: 'last', onPress: askSorting },
      ];
  return { sorting, text, isTyping, isArranged: isTyping || text !== '' || sorting !== undefined, narrow, bindings };
}

const label = t(' 查找：', ' Narrow: ');
const hint = t('姓名、账号、金额，或任何一格的一部分', 'a name, an amount, or part of any cell');

export function NarrowLine({
  text,
  isTyping,
  narrow,
}: {
  text: string;
  isTyping: boolean;
  narrow(text: string): void;
}) {
  const labelWidth = widthOf(useSay()(label));
  const { width } = useRoom();
  return (
    <Box>
      <Area width={labelWidth} height={1}>
        <Line pieces={[{ text: label, tone: 'accent' }]} />
      </Area>
      <Area width={width - labelWidth} height={1}>
        {isTyping ? <TextField value={text} onChange={narrow} placeholder={hint} /> : <Line pieces={[text]} />}
      </Area>
    </Box>
  );
}
