import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import { legacyList, where } from '../http/legacy.ts';
import { accepted, codeZero } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const flag = wire.maybe(wire.flag);
const amount = wire.maybe(wire.money);

/** Its many rules are read from `wire` by the editor that declares them. */
const play = wire.editableRow({
  id: wire.id,
  name: wire.text,
  isOpenTW28: flag,
  isOpenJND28: flag,
  isOpenELG28: flag,
  isRebate: flag,
  quota: amount,
});

const playOdds = wire.editableRow({ detail: wire.text, odds: amount, quota: amount, isKick: wire.maybe(wire.number) });

const groupOdds = wire.editableRow({
  OTypeEx: wire.text,
  OTypeFlag: wire.text,
  OLotteryId: wire.id,
  OReal: amount,
  ORealMax: amount,
  OMin: amount,
  OMax: amount,
  OMaxDual: amount,
  OIsAvailable: flag,
});

export type Play = wire.Parsed<typeof play>;
export type PlayOdds = wire.Parsed<typeof playOdds>;
export type GroupOdds = wire.Parsed<typeof groupOdds>;

export const listPlays = (client: Client) => client.get('/api/play/play-list', wire.listOf(play));

export const readPlay = (client: Client, playid: Id) =>
  client.get('/api/play/play', wire.unwrapped(wire.maybe(play)), { query: { playid } });

export const listPlayOdds = (client: Client, playid: Id) =>
  client.get('/api/play/odds-list', wire.listOf(playOdds), { query: { playid } });

/** Sets one switch or one text. The server names its texts with a capital. */
export function setPlayField(client: Client, id: Id, name: string, value: unknown) {
  const [call, type] =
    typeof value === 'boolean'
      ? ['set-play-bool', name]
      : ['set-string', name.replace(/^./, (first) => first.toUpperCase())];
  return client.post(`/api/play/${call}`, accepted, { body: { playId: wire.idNumber(id), type, value } });
}

export const savePlayOdds = (client: Client, items: readonly wire.Wire[]) =>
  client.post('/api/play/updateing-play-odds-info', accepted, { body: items });

export const savePlay = (client: Client, whole: wire.Wire) =>
  client.post('/api/play/updateing-play-info', accepted, { body: whole });

export const listGroupOdds = (client: Client, lottery: Id | undefined, page: PageRequest) =>
  legacyList(client, 'Odds/List', groupOdds, { wheres: [where.equal('OLotteryId', lottery)] }, page);

export const saveGroupOdds = (client: Client, operatorId: Id, changedRows: readonly wire.Wire[]) =>
  client.post('Odds/Save', codeZero, {
    body: { key: wire.idNumber(operatorId), moduleName: 'Odds', data: changedRows },
  });
