import { createElement } from 'react';
import { clean } from '../../text/clean.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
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
  return (choices, disabled) => ({ keys: ['Y'], label: t('复制', 'Copy'), disabled, run: () => void copy(choices()) });
}
