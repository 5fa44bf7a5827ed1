import { Box } from 'ink';
import { type ReactNode, useState } from 'react';
import { useRoom, WithRoom } from './context.tsx';
import { DialogStack, Dialogs, DialogsContext, useDialogStack } from './dialogs.tsx';
import { Hints } from './Hints.tsx';
import { KeyPause } from './keys.tsx';
import { Area } from './Panel.tsx';
import { Toasts, ToastsContext } from './toast.tsx';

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
