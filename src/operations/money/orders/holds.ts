import { orderKindOf } from '../../../api/money/orders.ts';
import { RefusedError } from '../../../domain/errors.ts';
import { defineAction } from '../../../engine/declare/action.ts';
import { field } from '../../../engine/declare/fields.ts';
import { currentHolds, describeWho, type Hold, recordOf, signedNow } from '../../../engine/record/entries.ts';
import type { Session } from '../../../engine/session.ts';
import { describeHold } from '../../../engine/write/history.ts';
import { refused, skipped } from '../../../engine/write/plan.ts';
import { holds } from '../../../state/record/tables.ts';
import { joined, t } from '../../../text/phrase.ts';
import { alreadySettled } from '../settlement.ts';
import { orderLabel } from './actions.ts';
import type { HeldOrder } from './keeping.ts';
import type { Order } from './queue.ts';

const isOn = (order: Order) => (hold: Hold) => hold.id === order.id && hold.kind === orderKindOf(order);

async function placeHold(session: Session, order: Order, note: string): Promise<boolean> {
  const hold = { kind: orderKindOf(order), id: order.id, note, ...signedNow(session) };
  const record = recordOf(session);
  await record.transact(() => {
    const other = currentHolds(session)
      .filter(isOn(order))
      .find((each) => describeWho(each) !== describeWho(hold));
    if (other) throw new RefusedError(describeHold(other));
    holds.remove(record, 'kind = ? AND id = ?', hold.kind, hold.id);
    holds.add(record, hold);
  });
  return true;
}

const holdLabel = t('搁置', 'Hold');

export const holdOrder = defineAction<Order, { note: string }>({
  label: holdLabel,
  key: 'H',
  unasked: true,
  seldom: true,
  on: 'marked',
  unavailable: alreadySettled,
  form: {
    title: t('搁置订单：批量处理会跳过它', 'Hold the order: batches will leave it'),
    fields: {
      note: field.text(t('说明', 'Note'), {
        hint: t('正在核查、正在转账…', 'looking into it, making the transfer…'),
        maxLength: 200,
      }),
    },
  },
  plan: (session, orders, { note }) => ({
    action: 'orders.hold',
    title: holdLabel,
    local: true,
    changes: orders.map((order) => {
      const settled = alreadySettled(order);
      return {
        id: order.id,
        userId: order.userId,
        label: orderLabel(order),
        reason: note,
        decided: settled && refused(settled),
        send: () => placeHold(session, order, note),
      };
    }),
  }),
});

const notHeld = t('没有被搁置', 'It is not on hold');

const describePastHold = (hold: Hold) =>
  joined([t(`原由 ${describeWho(hold)} 搁置`, `was held by ${describeWho(hold)}`), hold.note], t('：', ': '));

export const releaseOrder = defineAction<Order & Partial<HeldOrder>>({
  label: t('解除搁置', 'Release'),
  key: 'U',
  seldom: true,
  on: 'marked',
  unavailable: ({ heldBy }) => (heldBy ? undefined : notHeld),
  plan: (session, orders) => ({
    action: 'orders.release',
    title: t('解除搁置', 'Release the hold'),
    local: true,
    changes: orders.map((order) => {
      const hold = currentHolds(session).find(isOn(order));
      const record = recordOf(session);
      const lift = () => holds.remove(record, 'kind = ? AND id = ?', orderKindOf(order), order.id);
      return {
        id: order.id,
        userId: order.userId,
        label: joined([orderLabel(order), hold && describePastHold(hold)], '; '),
        decided: hold ? undefined : skipped(notHeld),
        send: () => record.transact(lift).then(() => true),
      };
    }),
  }),
});
