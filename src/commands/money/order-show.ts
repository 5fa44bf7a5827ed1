import type { Command } from 'commander';
import { RefusedError } from '../../domain/errors.ts';
import { parseId } from '../../domain/ids.ts';
import { loadOptions } from '../../engine/declare/options.ts';
import { asData } from '../../engine/export/formats.ts';
import { findRows } from '../../operations/money/find-rows.ts';
import { withHolds } from '../../operations/money/orders/keeping.ts';
import { orderLists } from '../../operations/money/orders/list.ts';
import { type OrderKind, orderQueue } from '../../operations/money/orders/queue.ts';
import { type OrderReview, reviewOrder } from '../../operations/money/orders/review.ts';
import {
  backgroundParts,
  careParts,
  checkParts,
  holdPart,
  type LinePart,
  momentSpans,
  notePart,
  orderPart,
  payeePart,
  playerPart,
} from '../../operations/money/orders/review-text.ts';
import { PlayerFacts } from '../../operations/players/facts.ts';
import { userList } from '../../operations/players/users.ts';
import { payTypes } from '../../operations/settings/names.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import type { Context } from '../kit/context.ts';
import type { Flags } from '../kit/flags.ts';
import type { Io } from '../kit/io.ts';
import { writeOne } from '../kit/one-object.ts';
import { addOutputFlags, pageFormat } from '../kit/output-flags.ts';
import { checksAsJson } from '../kit/write-report.ts';

export const reviewAsData = (io: Io, { player, sinceTopUp, checks, notes = [], signs, otherPending }: OrderReview) => ({
  player: player ? asData([player], userList.columns)[0] : null,
  sinceTopUp: sinceTopUp ?? null,
  checks: checksAsJson(io, checks),
  notes,
  signs: signs?.map(({ code, text, figures }) => ({ code, text: io.say(text), ...figures })) ?? null,
  otherPending: otherPending?.map(({ id, inOrOut, balance }) => ({ id, inOrOut, balance })) ?? null,
});

export const partsAsLines = (parts: readonly LinePart[]): Phrase[] =>
  parts
    .filter(({ length }) => length > 0)
    .map((part) =>
      joined(
        part.map(({ text }) => text),
        '  ',
      ),
    );

export function orderShowCommand(command: Command, context: Context): void {
  const { io } = context;
  addOutputFlags(command, context).action(async (typed: string, flags: Flags) => {
    const session = openSession(context);
    const id = parseId(typed);
    const found = await findRows(orderQueue(session, flags.kind as OrderKind), [id]);
    const [order] = withHolds(session, [...found.values()]);
    if (!order) throw new RefusedError(t(`找不到订单 ${id}`, `Order ${id} was not found`));
    const [review, optionsOf] = await Promise.all([
      reviewOrder(order, new PlayerFacts(session, order.userId)),
      loadOptions(session, [payTypes]),
    ]);
    const { player, checks, notes = [], timeline = [], readAt: now, failure } = review;
    // A null must not pass for "there is none".
    if (failure && pageFormat(flags) !== 'table') io.note(failure);
    const { flagged, clear } = checkParts(order, checks);
    const parts = [
      orderPart(order, now),
      payeePart(order, optionsOf),
      ...(player === undefined ? [] : [playerPart(player, now)]),
      ...notes.map((note) => notePart(note, now)),
      ...flagged,
      holdPart(order),
      ...careParts(review),
      clear,
      ...backgroundParts(review, now),
      ...timeline.map((moment) => momentSpans(moment, now).flat()),
    ];
    const data = {
      ...asData([order], orderLists.up.columns)[0],
      ...reviewAsData(io, review),
      warnings: failure && [io.say(failure)],
    };
    await writeOne(context, flags, { data, lines: partsAsLines(parts) });
  });
}
