import { useCallback, useMemo, useState } from 'react';
import { asFarAsRead, readable } from '../../domain/unreadable.ts';
import type { List } from '../../engine/declare/list.ts';
import {
  type PayAccount,
  payAccountCreator,
  payAccountList,
  payAccountsTitle,
} from '../../operations/settings/pay-accounts.ts';
import { planTypeSwitch } from '../../operations/settings/pay-types.ts';
import { readPayTypes } from '../../operations/settings/receiving.ts';
import { withdrawalLimitsEditor } from '../../operations/settings/system.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Area } from '../../ui/Panel.tsx';
import { Tabs, tabKeys } from '../../ui/Tabs.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { LoadNotice, unreadableMark } from '../kit/LoadNotice.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';

function PayAccounts() {
  const session = useSession();
  const editors = useEditors();
  const write = useWrite();
  const { height } = useRoom();
  const loaded = useLoad(useCallback(() => asFarAsRead(readPayTypes(session)), [session]));
  const types = readable(loaded.data ?? []);
  const [index, setIndex] = useState(0);
  const type = types[index] ?? types[0];
  const [id, name] = [type?.id, type?.name];
  const list = useMemo(
    (): List<PayAccount, object> => ({
      ...payAccountList,
      title: joined([payAccountsTitle, name], ' · '),
      filters: {},
      columns: payAccountList.columns.filter(({ key }) => key !== 'payType'),
      fetch: (open, _filter, page) => payAccountList.fetch(open, { type: id }, page),
    }),
    [id, name],
  );
  // The list has its own reload; the types go with it.
  useKeys([{ keys: ['r'], onPress: () => Boolean(loaded.reload()) }], { priority: 'field' });
  if (!type) return <LoadNotice loaded={loaded} />;
  return (
    <Area>
      <Tabs
        tabs={types.map((one) => ({ text: `${one.state ? '●' : '○'}${one.name}` }))}
        index={index}
        notice={unreadableMark(loaded.data)}
      />
      <Area height={height - 1}>
        <ListView
          key={type.id}
          list={list}
          keys={() => [
            ...tabKeys(t('下一类型', 'Next type'), index, types.length, (at) => () => setIndex(at)),
            editors.key('n', t('添加', 'Add'), payAccountCreator(type)),
            {
              keys: ['t'],
              label: t('类型开关', 'Type on/off'),
              hint: true,
              disabled: write.disabled,
              onPress: () => write.perform(() => planTypeSwitch(session, type)),
            },
            editors.key('w', t('下分限额', 'Withdrawal limits'), withdrawalLimitsEditor),
          ]}
        />
      </Area>
    </Area>
  );
}

export const payAccountsRoute: Route = { name: 'AccountNumber', title: payAccountsTitle, View: PayAccounts };
