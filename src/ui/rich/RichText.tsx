import { useMemo } from 'react';
import { richLines, wrapStyled } from '../../text/rich.ts';
import { useRoom } from '../context.tsx';
import { Scroller } from '../Scroller.tsx';

/** HTML as styled text, in up to `height` rows that scroll. */
export function RichText({ html, height }: { html: string; height?: number }) {
  const room = useRoom();
  const lines = useMemo(
    () => richLines(html, { notes: true }).flatMap((line) => wrapStyled(line, room.width)),
    [html, room.width],
  );
  return <Scroller lines={lines} height={height ?? room.height} />;
}
