import { useState } from 'react';
import { useKeys } from './keys.tsx';
import { Line, type Piece } from './Line.tsx';
import { movementKeys } from './movement.ts';

/** Up to `height` rows of these lines; the movement keys scroll to the rest. */
export function Scroller({ lines, height }: { lines: readonly (readonly Piece[])[]; height: number }) {
  const overflows = lines.length > height;
  const length = overflows ? Math.max(1, height - 1) : height;
  const [wanted, setFirst] = useState(0);
  const first = Math.min(wanted, Math.max(0, lines.length - length));
  useKeys(overflows ? movementKeys(first, lines.length - length + 1, length, setFirst) : []);
  return (
    <>
      {lines.slice(first, first + length).map((pieces, index) => (
        <Line key={index} pieces={pieces} />
      ))}
      {overflows && <Line right={[{ text: `↑↓ ${first + 1}-${first + length} / ${lines.length}`, tone: 'muted' }]} />}
    </>
  );
}
