import { t } from '../../text/phrase.ts';
import { fit } from '../../text/width.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { Sheet } from '../../ui/dialogs.tsx';
import { type Binding, keyName, useKeys } from '../../ui/keys.tsx';
import type { Piece } from '../../ui/Line.tsx';
import { Scroller } from '../../ui/Scroller.tsx';

const keysWidth = 11;
const entryWidth = 37;

const always: Pick<Binding, 'keys' | 'label' | 'disabled'>[] = [
  { keys: ['ctrl+l'], label: t('重画屏幕', 'Repaint the screen') },
  { keys: ['ctrl+c'], label: t('随时退出', 'Quit from anywhere') },
];

/** The keys of the screen that it was opened from. */
export function Help(props: { bindings: readonly Binding[]; onClose(): void }) {
  const say = useSay();
  const { width, height } = useRoom();
  useKeys([{ keys: ['?'], run: () => props.onClose() }]);
  const entries = [...props.bindings, ...always].map(({ keys, label = '', disabled }): Piece[] => [
    {
      text: fit(
        keys
          .slice(0, keys.join().length < keysWidth ? 2 : 1)
          .map(keyName)
          .join(' '),
        keysWidth,
      ),
      tone: 'accent',
    },
    { text: fit(say(label), entryWidth - keysWidth), tone: disabled ? 'muted' : undefined },
  ]);
  const rows = Math.ceil(entries.length / Math.floor((width - 4) / entryWidth));
  const lines = Array.from({ length: rows }, (_, row) =>
    entries.filter((_entry, index) => index % rows === row).flat(),
  );
  return (
    <Sheet title={t('按键', 'Keys')} onClose={props.onClose}>
      <Scroller lines={lines} height={height - 2} />
    </Sheet>
  );
}
