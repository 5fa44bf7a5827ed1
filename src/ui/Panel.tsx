import { Box } from 'ink';
import type { ReactNode } from 'react';
import type { Tone } from '../text/tone.ts';
import { useRoom, useSay, WithRoom } from './context.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';

interface PanelProps {
  title: readonly Piece[];
  corner?: readonly Piece[];
  /** Shown by a heavier frame as well as by colour. */
  focused?: boolean;
  children: ReactNode;
}

/** As tall as what stands beside it. Give it a new key with a new look: Ink restores hidden edges when a style changes. */
const Side = ({ focused }: { focused: boolean }) => (
  <Box
    borderTop={false}
    borderBottom={false}
    borderRight={false}
    borderStyle={focused ? 'bold' : 'single'}
    borderColor={focused ? 'cyan' : undefined}
    borderDimColor={!focused}
  />
);

/** A list at the left of the room, ruled off from what stands beside it. */
export function Sidebar({ children }: { children: ReactNode }) {
  const { width, height } = useRoom();
  return (
    <Box
      flexDirection="column"
      height={height}
      borderStyle="single"
      borderDimColor
      borderTop={false}
      borderBottom={false}
      borderLeft={false}
    >
      <WithRoom width={width - 1}>{children}</WithRoom>
    </Box>
  );
}

/** Fills the room, ruled off from what stands at its left or above it. */
export function Ruled({ edge, children }: { edge: 'left' | 'top'; children: ReactNode }) {
  const { width, height } = useRoom();
  return (
    <Box
      key={edge}
      flexDirection="column"
      width={width}
      height={height}
      paddingLeft={1}
      borderStyle="single"
      borderDimColor
      borderTop={edge === 'top'}
      borderLeft={edge === 'left'}
      borderBottom={false}
      borderRight={false}
    >
      <WithRoom width={width - (edge === 'left' ? 3 : 2)} height={height - Number(edge === 'top')}>
        {children}
      </WithRoom>
    </Box>
  );
}

/** A frame as wide as the room, with a title in its top edge. */
export function Panel({ title, corner = [], focused = true, children }: PanelProps) {
  const say = useSay();
  const { width, height } = useRoom();
  const [left, rule = '', right = '', bottomLeft = '', bottomRight = ''] = focused ? '┏━┓┗┛' : '┌─┐└┘';
  const tone: Tone = focused ? 'accent' : 'muted';
  const heading: Piece[] = [{ text: `${left} `, tone }, ...title, ' '];
  const end: Piece[] = [...(corner.length > 0 ? [' ', ...corner, ' '] : []), { text: right, tone }];
  const fill = Math.max(0, width - widthOfPieces([...heading, ...end], say));
  return (
    <Box flexDirection="column" width={width} flexShrink={0}>
      <Line pieces={[...heading, { text: rule.repeat(fill), tone }]} right={end} />
      <Box>
        <Side key={`left ${focused}`} focused={focused} />
        <Box flexDirection="column" paddingX={1} width={width - 2}>
          <WithRoom width={width - 4} height={height - 2}>
            {children}
          </WithRoom>
        </Box>
        <Side key={`right ${focused}`} focused={focused} />
      </Box>
      <Line pieces={[{ text: bottomLeft + rule.repeat(width - 2) + bottomRight, tone }]} />
    </Box>
  );
}

/** A block of exactly this size; left out, the size is the room's. */
export function Area({ width, height, children }: { width?: number; height?: number; children?: ReactNode }) {
  const room = useRoom();
  return (
    <Box flexDirection="column" flexShrink={0} width={width ?? room.width} height={height ?? room.height}>
      <WithRoom width={width} height={height}>
        {children}
      </WithRoom>
    </Box>
  );
}

/** Keeps its children's state while they are out of sight. */
export function Shown({ when, children }: { when: boolean; children: ReactNode }) {
  return (
    <Box flexDirection="column" flexShrink={0} display={when ? 'flex' : 'none'}>
      {children}
    </Box>
  );
}
