import { useCallback } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Id } from '../../domain/ids.ts';
import type { Action } from '../../engine/declare/action.ts';
import { editLabel } from '../../engine/messages.ts';
import { approveOrders, cancelOrders } from '../../operations/money/orders/actions.ts';
import type { Order } from '../../operations/money/orders/queue.ts';
import { deductPoints, type ManualPayment, sendPoints } from '../../operations/money/payments.ts';
import { signsKey, signsLabel } from '../../operations/players/care/player.ts';
import { addressLinks } from '../../operations/players/dossier.ts';
import { addNote } from '../../operations/players/notes.ts';
import { describeOrder, pendingOrdersOf } from '../../operations/players/orders.ts';
import { excludePlayer, type NamedPlayer } from '../../operations/players/protection/exclude.ts';
import { limitPlayer } from '../../operations/players/protection/set-caps.ts';
import { userEditor, userStateEditor } from '../../operations/players/users.ts';
import { joined, t } from '../../text/phrase.ts';
import { useRoom, useSay, useTerminal } from '../../ui/context.tsx';
import { Sheet, useDialogs } from '../../ui/dialogs.tsx';
import type { Binding } from '../../ui/keys.tsx';
import { flowed, type Piece } from '../../ui/Line.tsx';
import { pick } from '../../ui/Picker.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { LoadNotice } from '../kit/LoadNotice.tsx';
import { useNavigation } from '../kit/navigation.ts';
import { useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { useWrite } from '../kit/write/use-write.tsx';
import { playerJumps } from './jumps.tsx';
import { openPlayerPanel, statisticsLabel } from './PlayerPanel.tsx';

const ipCheckLabel = t('验证IP', 'Verify IP');

function IpCheck({ userId, onClose }: { userId: Id; onClose(): void }) {
  const session = useSession();
  const say = useSay();
  const { width, height } = useRoom();
  const loaded = useLoad(useCallback(() => addressLinks(session, userId), [session, userId]));
  const lines = loaded.data?.flatMap(({ label, value: ip, detail: place, others, hasMore }): Piece[][] => {
    const count = `${others.length}${hasMore ? '+' : ''}`;
    const names = others.map(({ id, name }) => [`${id} ${name}`]);
    return [
      [
        { text: label, tone: 'strong' },
        `  ${ip || '—'}  ${place}  `,
        ip && { text: t(`同IP玩家 ${count}`, `others on it: ${count}`), tone: count === '0' ? 'muted' : 'warn' },
      ],
      ...flowed(names, say, width - 6).map((line) => ['  ', ...line]),
    ];
  });
  return (
    <Sheet title={joined([t(`玩家 ${userId}`, `Player ${userId}`), ipCheckLabel], ' · ')} onClose={onClose}>
      {lines ? <Scroller lines={lines} height={height - 2} /> : <LoadNotice loaded={loaded} />}
    </Sheet>
  );
}

/** The action for one player: the form does not ask for the id, so it cannot be mistyped. */
function forPlayer(action: typeof sendPoints, user: Id, name: string): Action<unknown> {
  const { user: _asked, ...fields } = action.form.fields;
  return {
    ...action,
    form: { title: joined([action.label, `${user} ${name}`], ' · '), fields },
    plan: (session, rows, values: ManualPayment) => action.plan(session, rows, { ...values, user }),
  };
}

/** What can be done for one player, from their page or their chat. */
export function usePlayerActions(userId: Id | undefined, name: string): Binding[] {
  const session = useSession();
  const write = useWrite();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const navigation = useNavigation();
  const { keyboard } = useTerminal();
  const editors = useEditors();
  if (!userId) return [];
  const player = { id: userId, name };

  const settle = async (action: Action<Order>) => {
    const orders = await keyboard.holdWhile(pendingOrdersOf(session, userId));
    if (orders.length === 0) return toasts.show(t('该玩家没有待处理订单', 'This player has no pending orders'), 'warn');
    const choices = orders.map((value) => ({ value, label: describeOrder(value), detail: `#${value.id}` }));
    const order = orders.length > 1 ? await pick(dialogs, { title: action.label, choices }) : orders[0];
    if (order) write.act(action, [order]);
  };
  const { bets, changes } = playerJumps(navigation, userId);
  return [
    ...[approveOrders, cancelOrders].map((action: Action<Order>) => ({
      ...write.key(action),
      label: joined([action.label, t('订单', ' order')], ''),
      onPress: () => settle(action).catch((error) => toasts.show(explain(error), 'bad')),
    })),
    ...[sendPoints, deductPoints].map((action) => write.key(forPlayer(action, userId, name))),
    write.key(addNote, [player]),
    ...[limitPlayer, excludePlayer].map(
      (action: Action<NamedPlayer>): Binding => ({ ...write.key(action, [player]), hint: 'last' }),
    ),
    { keys: [signsKey], label: signsLabel, onPress: () => navigation.open('Care', userId) },
    editors.key('t', t('禁言/封号', 'Mute/ban'), userStateEditor(player)),
    { ...editors.key('e', editLabel, userEditor(player)), hint: false },
    { keys: ['i'], label: statisticsLabel, onPress: () => openPlayerPanel(dialogs, { userId }) },
    bets,
    { ...changes, hint: false },
    {
      keys: ['v'],
      label: ipCheckLabel,
      onPress: () => dialogs.open((close) => <IpCheck userId={userId} onClose={close} />),
    },
  ];
}
