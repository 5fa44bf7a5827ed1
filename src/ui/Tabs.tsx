import { joined, type Phrase } from '../text/phrase.ts';
import type { Span } from '../text/tone.ts';
import { useRoom, useSay } from './context.tsx';
import type { Binding } from './keys.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';

interface TabsProps {
  tabs: readonly Span[];
  index: number;
  /** These stand at either end. */
  title?: Piece;
  notice?: Piece;
}

/** One row of names, moved along as far as is needed to show the chosen one. */
export function Tabs({ tabs, index, title, notice }: TabsProps) {
  const say = useSay();
  const { width } = useRoom();
  const pieces = tabs.map(
    ({ text, tone }, at): Piece =>
      at === index
        ? { text: joined(['[', text, ']'], ''), tone: 'selected' }
        : { text: joined([' ', text, ' '], ''), tone },
  );
  let first = 0;
  while (first < index && widthOfPieces([title, '…', ...pieces.slice(first, index + 1), notice], say) > width) first++;
  return <Line pieces={[title, first > 0 && '…', ...pieces.slice(first)]} right={[notice]} />;
}

export const tabKeys = (
  label: Phrase,
  index: number,
  count: number,
  goTo: (index: number) => () => void,
): Binding[] => [
  { keys: [']'], label, hint: true, onPress: goTo((index + 1) % count) },
  { keys: ['['], onPress: goTo((index + count - 1) % count) },
];
