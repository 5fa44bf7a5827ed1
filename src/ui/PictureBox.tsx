import { Box, type DOMElement } from 'ink';
import { useLayoutEffect, useRef } from 'react';
import { useRoom, useTerminal } from './context.tsx';
import { placeOf } from './editor/hooks.ts';
import { useIsActive } from './keys.tsx';
import type { Picture } from './terminal/pictures.ts';

/** Keeps the room blank, and has the terminal draw there while nothing covers it. */
export function PictureBox({ picture }: { picture: Picture }) {
  const terminal = useTerminal();
  const active = useIsActive();
  const { width, height } = useRoom();
  const box = useRef<DOMElement>(null);
  useLayoutEffect(() => {
    if (!active) return;
    terminal.picture = { sequence: picture({ columns: width, rows: height }), place: () => placeOf(box.current) };
    terminal.repaint();
    return () => {
      terminal.picture = undefined;
      terminal.repaint();
    };
  }, [terminal, active, picture, width, height]);
  return <Box ref={box} width={width} height={height} flexShrink={0} />;
}
