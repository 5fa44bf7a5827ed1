import { withTypedChanges } from '../../api/http/saving.ts';
import { type PayType, savePayTypeState } from '../../api/settings/pay-accounts.ts';
import { existing } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import { pageOf } from '../../domain/paging.ts';
import { asFarAsRead, findAmong } from '../../domain/unreadable.ts';
import { columnsOf } from '../../engine/declare/columns.ts';
import { field, onOff } from '../../engine/declare/fields.ts';
import { defineList } from '../../engine/declare/list.ts';
import { stateVerbs, verb } from '../../engine/declare/verb.ts';
import { defineEditor } from '../../engine/edit/editor.ts';

import type { Session } from '../../engine/session.ts';
import { joined, t } from '../../text/phrase.ts';
import { planSwitch, readPayTypes, slipsOnHiding } from './receiving.ts';

export const findPayType = async (session: Session, id: Id) =>
  existing(await findAmong(readPayTypes(session), (type) => type.id === id), joined([t('支付类型', 'pay type'), id]));

export const payTypeEditor = ({ id, name }: PayType) =>
  defineEditor({
    action: 'pay-accounts.type',
    title: joined([t('支付类型', 'Pay type'), name]),
    id,
    read: (session) => findPayType(session, id),
    fields: { state: field.switch(t('状态', 'State')) },
    slips: slipsOnHiding(id),
    save: ({ api }, fresh, changes) => savePayTypeState(api, withTypedChanges(fresh.wire, changes)),
  });

export const planTypeSwitch = (session: Session, type: PayType) => planSwitch(session, payTypeEditor(type), type.state);

const column = columnsOf<PayType>();

export const payTypeList = defineList({
  title: t('支付类型', 'Pay types'),
  verb: verb('types', t('列出支付类型', 'List the pay types')),
  filters: {},
  columns: [
    column.id('id', t('编号', 'No.')),
    column.text('name', t('名称', 'Name')),
    column.choice('state', t('状态', 'State'), onOff),
    column.text('upAdmin', t('操作人', 'Changed by')),
    column.time('upTime', t('操作时间', 'Changed at')),
    column.text('upMemo', t('备注', 'Memo')),
  ],
  fetch: async (session, _filter, page) => pageOf(await asFarAsRead(readPayTypes(session)), page),
  id: ({ id }) => id,
  editors: [
    {
      editor: payTypeEditor,
      verbs: stateVerbs('3', {
        'enable-type': ['on', t('开启支付类型', 'Turn a pay type on')],
        'disable-type': ['off', t('关闭支付类型', 'Turn a pay type off')],
      }),
    },
  ],
});
