import { useCallback } from 'react';
import { adminList, twoFactorAdvice, twoFactorSetup, twoFactorTitle } from '../../operations/team/admins.ts';
import { t } from '../../text/phrase.ts';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import { Paragraph } from '../../ui/Line.tsx';
import { QrCode } from '../../ui/Pictures.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';

function TwoFactorCode() {
  const session = useSession();
  const loaded = useLoad(useCallback(() => twoFactorSetup(session), [session]));
  if (!loaded.data) return <LoadNotice loaded={loaded} />;
  return (
    <QrCode code={loaded.data} advice={twoFactorAdvice}>
      <Paragraph text={loaded.data.key} tone="strong" maxLines={8} />
    </QrCode>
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
      keys={() => [{ keys: ['t'], label: t('两步验证', 'Two-factor'), hint: true, onPress: showTwoFactor }]}
    />
  );
}

export const adminsRoute: Route = { name: 'AdminerManage', title: adminList.title, View: Admins };
