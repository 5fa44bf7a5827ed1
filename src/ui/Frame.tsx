import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { useRoom, useSay, useTerminal, WithRoom } from './context.tsx';
import { DialogStack, Dialogs, DialogsContext, useDialogStack } from './dialogs.tsx';
import { type Binding, KeyPause, keyName } from './keys.tsx';
import { Line, type Piece, widthOfPieces } from './Line.tsx';
import { Area } from './Panel.tsx';
import { ToastLine, Toasts, ToastsContext } from './toast.tsx';

const hintOf = ({ keys, label }: Binding): Piece[] => [
  ' ',
  { text: keyName(keys[0] ?? ''), tone: 'accent' },
  ' ',
  label,
  ' ',
];

/** The footer: the keys that work just now. Those that do not fit have the message line while it is free. */
function Hints() {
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

/** The header, the message line and the footer. */
export const chromeRows = 3;

function Body({ children }: { children: ReactNode }) {
  return <KeyPause paused={useDialogStack().length > 0}>{children}</KeyPause>;
}

/** A whole screen. Dialogs rise from the bottom at full width, so that no wide character is cut by an edge. */
export function Frame({ header, children }: { header: ReactNode; children: ReactNode }) {
  const { width, height } = useRoom();
  const [dialogs] = useState(() => new Dialogs());
  const [toasts] = useState(() => new Toasts());
  return (
    <DialogsContext value={dialogs}>
      <ToastsContext value={toasts}>
        <Box flexDirection="column" width={width} height={height}>
          <Area height={1}>{header}</Area>
          <WithRoom height={height - chromeRows}>
            <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden">
              <Area>
                <Body>{children}</Body>
              </Area>
            </Box>
            <DialogStack />
          </WithRoom>
          <Box flexDirection="column" flexShrink={0}>
            <Hints />
          </Box>
        </Box>
      </ToastsContext>
    </DialogsContext>
  );
}
