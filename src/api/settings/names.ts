import type { Client } from '../http/client.ts';
import * as wire from '../http/wire.ts';

export const lotteryNames = (client: Client) => client.get('/api/play/lottery-name-list', wire.names);
export const playNames = (client: Client) => client.get('/api/play/play-name-list', wire.names);
export const gameNames = (client: Client) => client.get('/api/play/game-name-list', wire.names);

const legacyLottery = wire.mapped(wire.row({ LoId: wire.id, LoName: wire.text }), ({ LoId, LoName }) => ({
  value: LoId,
  label: LoName,
}));

/** The games of the groups, their odds and the legacy reports. Their ids need not be those of `lotteryNames`. */
export const listLegacyLotteries = (client: Client) => client.get('Lottery/GetLotterys', wire.listOf(legacyLottery));
