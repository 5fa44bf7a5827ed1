import type { Id } from '../../domain/ids.ts';
import { isObject } from '../../domain/json.ts';
import type { Client } from '../http/client.ts';
import { completed } from '../http/saving.ts';
import * as wire from '../http/wire.ts';
import { essentialInOrder, order } from '../money/orders.ts';

const card = wire.row({
  lotteryId: wire.id,
  oldQiShu: wire.text,
  oldOpenTime: wire.time,
  oldOpenResult: wire.text,
  oldNumber: wire.maybe(wire.number),
  oldBalance: wire.maybe(wire.money),
  oldWinLost: wire.maybe(wire.money),
  newQiShu: wire.text,
  newOpenTime: wire.time,
  openState: wire.prepared((input) => (/^wait$/i.test(String(input)) ? null : input), wire.maybe(wire.number)),
  sumNumber: wire.maybe(wire.money),
  sumWinLost: wire.maybe(wire.money),
  muteState: wire.offUnlessSet,
  banState: wire.offUnlessSet,
});

export type WireCard = wire.Parsed<typeof card>;

export const cards = (client: Client) => client.get('/api/home/data', wire.listOf(card));

const oneOrManyLists = (input: unknown) =>
  isObject(input) ? Object.values(input).filter(Array.isArray).flat() : (input ?? []);

export const homeOrders = (client: Client) =>
  client.get(
    '/api/home/pay-data',
    wire.unwrapped(wire.prepared(oneOrManyLists, wire.someRows(order, essentialInOrder))),
  );

export type CardSwitch = 'muteState' | 'banState';

export const setCardSwitch = (client: Client, lotteryid: Id, which: CardSwitch, state: boolean) =>
  client.post('/api/home/updateing-state/{ctype}/{lotteryid}', completed, {
    params: { ctype: which === 'muteState' ? client.dialect.muteType : client.dialect.banType, lotteryid },
    query: { state },
  });
