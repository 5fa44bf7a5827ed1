import { useLayoutEffect, useState } from 'react';
import { useRoom, useSay, useTerminal } from './context.tsx';
import { type Binding, keyName } from './keys.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';
import { ToastLine } from './toast.tsx';

const hintOf = ({ keys, label }: Binding): Piece[] => [
  ' ',
  { text: keyName(keys[0] ?? ''), tone: 'accent' },
  ' ',
  label,
  ' ',
];

/** The footer: the keys that work just now. Those that do not fit have the message line while it is free. */
export function Hints() {
  const { keyboard } = useTerminal();
  const say = useSay();
  const { width } = useRoom();
  const [hints, setHints] = useState<Binding[]>([]);
  useLayoutEffect(() => {
    const refresh = () => setHints(keyboard.bindings().filter(({ hint }) => hint));
    refresh();
    keyboard.on('bindings', refresh);
    return () => void keyboard.off('bindings', refresh);
  }, [keyboard]);

  const isPinned = ({ keys }: Binding) => keys[0] === '?' || keys[0] === ':';
  const right = hints.filter(isPinned).flatMap(hintOf);
  const pieces: Piece[] = [];
  const rest: Piece[] = [];
  const inOrder = hints.toSorted((a, b) => Number(a.hint === 'last') - Number(b.hint === 'last'));
  for (const hint of inOrder.filter((binding) => !isPinned(binding)).map(hintOf)) {
    if (widthOfPieces([...pieces, ...hint, ...right], say) <= width) pieces.push(...hint);
    else if (widthOfPieces([...rest, ...hint], say) <= width) rest.push(...hint);
  }
  return (
    <>
      <ToastLine otherwise={rest} />
      <Line pieces={pieces} right={right} />
    </>
  );
}
