import { Box, type DOMElement, Text } from 'ink';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { type Phrase, t } from '../text/phrase.ts';
import type { Qr } from '../text/qr.ts';
import { useEmitted, useRoom, useTerminal, WithRoom } from './context.tsx';
import { placeOf } from './editor/hooks.ts';
import { useIsActive } from './keys.tsx';
import { Line, Paragraph } from './Line.tsx';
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

const leastTextWidth = 20;
const tooSmall = t('窗口放不下二维码，请调大', 'Enlarge the window to see the QR code');

/** With its words beside it. A cut QR code cannot be scanned, so it is drawn whole or not at all. */
export function QrCode({ code, advice, children }: { code: Qr; advice: Phrase; children: ReactNode }) {
  const { width, height } = useRoom();
  const terminal = useTerminal();
  const ascii = useEmitted(terminal, 'appearance', () => terminal.appearance.ascii);
  const { rows } = ascii ? code.large : code;
  const codeWidth = (ascii ? code.large.width : (rows[0]?.length ?? 0)) + 2;
  const fits = rows.length <= height && codeWidth + leastTextWidth <= width;
  return (
    <Box>
      {fits && (
        <Box width={codeWidth} flexShrink={0}>
          <Text color="whiteBright" backgroundColor="black">
            {rows.join('\n')}
          </Text>
        </Box>
      )}
      <Box flexDirection="column">
        <WithRoom width={fits ? width - codeWidth : width}>
          <Paragraph text={fits ? advice : tooSmall} tone="muted" maxLines={6} />
          <Line />
          {children}
        </WithRoom>
      </Box>
    </Box>
  );
}
