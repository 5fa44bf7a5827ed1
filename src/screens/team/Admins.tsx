import { Box, Text } from 'ink';
import { useCallback } from 'react';
import { adminList } from '../../operations/team/admins.ts';
import { twoFactorAdvice, twoFactorSetup, twoFactorTitle } from '../../operations/team/two-factor.ts';
import { t } from '../../text/phrase.ts';
import { useEmitted, useRoom, useTerminal, WithRoom } from '../../ui/context.tsx';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import { Line, Paragraph } from '../../ui/Line.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

const leastTextWidth = 20;
const tooSmall = t('窗口放不下二维码，请调大', 'Enlarge the window to see the QR code');

/** A cut QR code cannot be scanned, so it is drawn whole or not at all. */
function TwoFactorCode() {
  const session = useSession();
  const { width, height } = useRoom();
  const terminal = useTerminal();
  const ascii = useEmitted(terminal, 'appearance', () => terminal.appearance.ascii);
  const loaded = useLoad(useCallback(() => twoFactorSetup(session), [session]));
  if (!loaded.data) return <LoadNotice loaded={loaded} />;
  const { key, large } = loaded.data;
  const { rows } = ascii ? large : loaded.data;
  const codeWidth = (ascii ? large.width : (rows[0]?.length ?? 0)) + 2;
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
          <Paragraph text={fits ? twoFactorAdvice : tooSmall} tone="muted" maxLines={6} />
          <Line />
          <Paragraph text={key} tone="strong" maxLines={8} />
        </WithRoom>
      </Box>
    </Box>
  );
}

function Admins() {
  const dialogs = useDialogs();
  const showTwoFactor = () =>
    dialogs.open((close) => (
      <Sheet title={twoFactorTitle} onClose={close}>
        <TwoFactorCode />
      </Sheet>
    ));
  return (
    <ListView
      list={adminList}
      keys={() => [{ keys: ['t'], label: t('两步验证', 'Two-factor'), hint: true, run: showTwoFactor }]}
    />
  );
}

export const adminsRoute: Route = { name: 'AdminerManage', title: adminList.title, View: Admins };
