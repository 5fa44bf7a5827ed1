import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { useState } from 'react';
import { type Phrase, t } from '../../text/phrase.ts';
import { fontSizes, fonts, restyled } from '../../text/rich.ts';
import { useRoom, useTerminal } from '../context.tsx';
import { type Dialogs, useDialogs } from '../dialogs.tsx';
import { insert } from '../editor/buffer.ts';
import { TextArea } from '../editor/TextArea.tsx';
import { askImage } from '../form/ImageInput.tsx';
import type { InputProps } from '../form/spec.ts';
import { askToDiscard, unsavedMark, useUnsavedCount } from '../form/unsaved.tsx';
import { KeyScope, useKeys } from '../keys.tsx';
import { Line } from '../Line.tsx';
import { Area, Panel } from '../Panel.tsx';
import { pick } from '../Picker.tsx';
import type { Terminal } from '../terminal/terminal.ts';
import { useToasts } from '../toast.tsx';
import { RichText } from './RichText.tsx';

const editorCommand = (): string =>
  process.env.VISUAL || process.env.EDITOR || (process.platform === 'win32' ? 'notepad' : 'vi');

/** The text after the operator's own editor has had it; undefined if that failed or was abandoned. */
async function editExternally(terminal: Terminal, text: string): Promise<string | undefined> {
  const folder = await mkdtemp(join(tmpdir(), 'lotdesk-'));
  const path = join(folder, 'text.html');
  try {
    await writeFile(path, text, { mode: 0o600 });
    // Through the shell, as the variable may hold arguments: `code --wait`.
    const [code] = await terminal.lend(() =>
      once(spawn(`${editorCommand()} "${path}"`, { shell: true, stdio: 'inherit' }), 'exit'),
    );
    if (code !== 0) return undefined;
    const edited = await readFile(path, 'utf8');
    // Editors end the last line by themselves.
    return text.endsWith('\n') ? edited : edited.replace(/\r?\n$/, '');
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The markup above and its preview below. What is not typed over stays byte for byte. */
function RichEditor({ spec, value, onClose }: Omit<InputProps, 'onChange'> & { onClose(html?: string): void }) {
  const terminal = useTerminal();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const rows = useRoom().height - 4;
  const [buffer, setBuffer] = useState({
    text: value,
    caret: value.match(/(<\/\w+>\s*){1,20}$/)?.index ?? value.length,
  });
  const [previewing, setPreviewing] = useState(false);
  const changed = buffer.text !== value;
  useUnsavedCount(Number(changed));

  const style = (property: 'font-family' | 'font-size', title: Phrase, values: string[]) => ({
    label: title,
    hint: true,
    async onPress() {
      const picked = await pick(dialogs, { title, choices: values.map((name) => ({ value: name, label: name })) });
      if (picked) setBuffer(restyled(buffer.text, buffer.caret, { property, value: picked }));
    },
  });
  const addImage = async () => {
    const source = await askImage(dialogs, spec);
    if (source) setBuffer(insert(buffer, `<img src="${source}">`));
  };
  const lend = async () => {
    // The text comes back into the source pane, which lets no undecodable bytes out.
    setPreviewing(false);
    const text = await editExternally(terminal, buffer.text).catch(() => undefined);
    if (text !== undefined) return setBuffer({ text, caret: text.length });
    toasts.show(
      t(`${editorCommand()} 未正常结束，内容未变`, `${editorCommand()} failed; the text is as it was`),
      'bad',
    );
  };
  useKeys([
    { keys: ['enter', 'ctrl+s'], label: t('完成', 'Done'), hint: true, onPress: () => onClose(buffer.text) },
    { keys: ['ctrl+o'], label: '$EDITOR', hint: true, onPress: lend },
    { keys: ['ctrl+t'], ...style('font-family', t('字体', 'Font'), fonts) },
    {
      keys: ['ctrl+y'],
      ...style(
        'font-size',
        t('字号', 'Size'),
        fontSizes.map((size) => `${size}px`),
      ),
    },
    { keys: ['ctrl+g'], label: t('图片', 'Image'), hint: true, onPress: addImage },
    { keys: ['ctrl+r'], onPress: () => setBuffer(restyled(buffer.text, buffer.caret, 'bold')) },
    { keys: ['tab'], onPress: () => setPreviewing(!previewing) },
    { keys: ['escape'], onPress: () => (changed ? askToDiscard(dialogs, 1, () => onClose()) : onClose()) },
  ]);

  const sourceRows = previewing ? 1 : Math.floor(rows / 2);
  // A bare line break means nothing in HTML, so one that is typed brings its tag.
  const type = (next: typeof buffer) =>
    setBuffer(next.text === insert(buffer, '\n').text ? insert(buffer, '<br>\n') : next);
  return (
    <Panel title={[{ text: spec.label, tone: 'strong' }, unsavedMark(Number(changed))]}>
      <KeyScope active={!previewing}>
        <TextArea buffer={buffer} onChange={type} height={sourceRows} placeholder={t('文字或 HTML', 'Text or HTML')} />
      </KeyScope>
      <Line
        pieces={[previewing ? '▸ ' : '── ', { text: t('预览', 'Preview'), tone: 'strong' }]}
        right={[
          {
            text: t('Tab 切换  Ctrl-J 换行  Ctrl-R 加粗  Esc 取消', 'Tab pane  Ctrl-J break  Ctrl-R bold  Esc cancel'),
            tone: 'muted',
          },
        ]}
      />
      <Area height={rows - sourceRows}>
        <KeyScope active={previewing}>
          <RichText html={buffer.text} />
        </KeyScope>
      </Area>
    </Panel>
  );
}

export async function editRichText(dialogs: Dialogs, { spec, value, onChange }: InputProps): Promise<void> {
  const html = await dialogs.open<string>((close) => <RichEditor spec={spec} value={value} onClose={close} />);
  if (html !== undefined && html !== value) onChange(html);
}
