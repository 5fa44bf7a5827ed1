import { createElement } from 'react';
import { Money } from '../../domain/money.ts';
import { type CellContext, type Column, dataColumns, missing } from '../../engine/declare/columns.ts';
import type { List } from '../../engine/declare/list.ts';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase, type Say, t } from '../../text/phrase.ts';
import { truncate } from '../../text/width.ts';
import { useTerminal } from '../../ui/context.tsx';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { Paragraph } from '../../ui/Line.tsx';
import { pick } from '../../ui/Picker.tsx';
import { useToasts } from '../../ui/toast.tsx';

export interface Copyable {
  label: Phrase;
  /** One value, or rows of cells. */
  text: string | readonly (readonly string[])[];
}

export const accountCopyables = (type: Phrase, payNo: string, payName: string): Copyable[] => [
  { label: joined([type, t('账号', 'account')]), text: payNo },
  { label: joined([type, t('姓名', 'name')]), text: payName },
];

/** What is copied is often pasted into a spreadsheet. */
const asText = (cell: string) => (/^[=+\-@]/.test(cell) && !/^[-+][\d,.]+$/.test(cell) ? `'${cell}` : cell);

const clipboardText = ({ text }: Copyable) =>
  (typeof text === 'string' ? [[text]] : text)
    .map((cells) => cells.map((cell) => asText(clean(cell))).join('\t'))
    .join('\n');

const glimpse = (text: string) => truncate(text.replace(/\s+/g, ' '), 40);

const onlySent = t('tmux 可能没有复制；粘贴不出就从这里选取', 'tmux may not have copied it; if not, select it here');

/** Gives the `Y` key, which asks what to copy and says what it was. */
export function useCopy(): (choices: () => readonly Copyable[], disabled?: Phrase) => Binding {
  const dialogs = useDialogs();
  const terminal = useTerminal();
  const toasts = useToasts();
  const copy = async (copyables: readonly Copyable[]) => {
    const choices = copyables
      .map((each) => ({ label: each.label, text: clipboardText(each) }))
      .filter(({ text }) => text.trim())
      .map((value) => ({ value, label: value.label, detail: glimpse(value.text) }));
    const chosen = await pick(dialogs, { title: t('复制哪一项', 'Copy what?'), choices });
    if (!chosen) return;
    if (await terminal.copy(chosen.text))
      return toasts.show(joined([t('复制成功！', 'Copied!'), chosen.label, glimpse(chosen.text)]));
    await dialogs.open((close) =>
      createElement(
        Sheet,
        { title: onlySent, onClose: close },
        createElement(Paragraph, { text: chosen.text, maxLines: 12 }),
      ),
    );
  };
  return (choices, disabled) => ({
    keys: ['Y'],
    label: t('复制', 'Copy'),
    disabled,
    onPress: () => void copy(choices()),
  });
}

/** The fields that are most often wanted of one row, the whole rows, and then the other fields. */
export function copyablesOf<Row>(list: List<Row, unknown>, rows: readonly Row[], context: CellContext, say: Say) {
  const columns = dataColumns(list.columns);
  const shown = (column: Column<Row>, row: Row) => say(column.cell(row, { ...context, compact: false }).text);
  // An amount goes into a bank's form, which takes no commas.
  const bare = (column: Column<Row>, row: Row) => {
    const value = row[column.key as keyof Row];
    const text = value instanceof Money ? value.plain() : shown(column, row);
    return text === missing.text ? '' : text;
  };
  const fieldOf = (column: Column<Row>): Copyable => ({
    label: column.label,
    text: rows.map((row) => [bare(column, row)]),
  });
  const copies = (rows.length === 1 && list.copies) || [];
  const whole: Copyable = {
    label: rows.length > 1 ? t(`整行（${rows.length} 行）`, `The ${rows.length} rows`) : t('整行', 'The row'),
    text: rows.map((row) => columns.map((column) => shown(column, row))),
  };
  return [
    ...copies.flatMap((name) => columns.filter(({ key }) => key === name)).map(fieldOf),
    whole,
    ...columns.filter(({ key }) => !copies.includes(key)).map(fieldOf),
  ];
}
