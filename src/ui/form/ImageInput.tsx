import { useContext, useState } from 'react';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Dialogs } from '../dialogs.tsx';
import { TextField } from '../editor/TextField.tsx';
import { useKeys } from '../keys.tsx';
import { Line, Paragraph } from '../Line.tsx';
import { Panel } from '../Panel.tsx';
import { savedAs, ToastsContext } from '../toast.tsx';
import { type InputProps, type InputSpec, valuePieces } from './spec.ts';

/** A file's path, typed with completion or dropped on the terminal. Typing replaces an image that is stored. */
export function ImageInput({ spec, value, onChange }: InputProps) {
  const toasts = useContext(ToastsContext);
  const { files } = spec;
  const stored = files?.stored(value);
  const complete = () => {
    const { text, candidates } = files?.complete(value) ?? { text: value, candidates: [] };
    if (candidates.length > 1) toasts?.show(candidates.slice(0, 20).join('  '), 'accent');
    onChange(text);
    return text !== value || candidates.length > 1;
  };
  const save = () =>
    stored?.save().then(
      (path) => toasts?.show(savedAs(path)),
      (error) => toasts?.show(files?.explain(error) ?? '', 'bad'),
    );
  useKeys(
    stored
      ? [
          {
            keys: ['backspace', 'delete', 'ctrl+u'],
            label: t('清除', 'Clear'),
            hint: true,
            onPress: () => onChange(''),
          },
          { keys: ['ctrl+o'], label: t('保存图片', 'Save the image'), hint: true, onPress: save },
        ]
      : [value !== '' && { keys: ['tab'], label: t('补全', 'Complete'), hint: true, onPress: complete }],
    {
      priority: 'field',
      onKey({ text }) {
        if (!stored || !text.trim()) return false;
        onChange(text.trim());
        return true;
      },
    },
  );
  return stored ? (
    <Line pieces={valuePieces(spec, value)} />
  ) : (
    <TextField value={value} onChange={onChange} placeholder={spec.hint} />
  );
}

function ImagePrompt({ spec, onClose }: { spec: InputSpec; onClose(source?: string): void }) {
  const [path, setPath] = useState('');
  const [problem, setProblem] = useState<Phrase>();
  const accept = () => {
    try {
      onClose(spec.files?.imageSource(path));
    } catch (error) {
      setProblem(spec.files?.explain(error));
    }
  };
  useKeys([
    { keys: ['enter'], label: t('插入', 'Insert'), hint: true, onPress: accept },
    { keys: ['escape'], label: t('取消', 'Cancel'), hint: true, onPress: () => onClose() },
  ]);
  return (
    <Panel title={[{ text: t('插入图片（保存时上传）', 'Insert an image (uploaded on saving)'), tone: 'strong' }]}>
      <ImageInput spec={{ ...spec, hint: t('文件路径', 'The path of the file') }} value={path} onChange={setPath} />
      {problem && <Paragraph text={problem} tone="bad" />}
    </Panel>
  );
}

/** Asks for a local image, and resolves with its `src`. */
export const askImage = (dialogs: Dialogs, spec: InputSpec) =>
  dialogs.open<string>((close) => <ImagePrompt spec={spec} onClose={close} />);
