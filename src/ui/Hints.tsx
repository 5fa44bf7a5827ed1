import { useLayoutEffect, useState } from 'react';
import { useRoom, useSay, useTerminal } from './context.tsx';
import { type Binding, keyName } from './keys.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';

const hintOf = ({ keys, label }: Binding): Piece[] => [
  ' ',
  { text: keyName(keys[0] ?? ''), tone: 'accent' },
  ' ',
  label,
  ' ',
];

/** The footer: the keys that work just now, as many as fit. The way to the palette and the help always does. */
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
  for (const hint of hints.filter((binding) => !isPinned(binding)).map(hintOf)) {
    if (widthOfPieces([...pieces, ...hint, ...right], say) <= width) pieces.push(...hint);
  }
  return <Line pieces={pieces} right={right} />;
}
