import type { Phrase } from '../text/phrase.ts';
import { useRoom, useSay } from './context.tsx';
import type { Binding } from './keys.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';

/** One row of names, moved along as far as is needed to show the chosen one. */
export function Tabs({ labels, index }: { labels: readonly Phrase[]; index: number }) {
  const say = useSay();
  const { width } = useRoom();
  const tabs = labels.map((text, at): Piece[] =>
    at === index ? ['[', { text, tone: 'accent' }, ']'] : [' ', text, ' '],
  );
  let first = 0;
  while (first < index && widthOfPieces(tabs.slice(first, index + 1).flat(), say) > width - 2) first++;
  return <Line pieces={[first > 0 && '…', ...tabs.slice(first).flat()]} />;
}

export const tabKeys = (
  label: Phrase,
  index: number,
  count: number,
  goTo: (index: number) => () => void,
): Binding[] => [
  { keys: [']'], label, hint: true, run: goTo((index + 1) % count) },
  { keys: ['['], run: goTo((index + count - 1) % count) },
];
