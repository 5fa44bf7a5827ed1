import type { Client } from '../http/client.ts';
import * as wire from '../http/wire.ts';

export const lotteryNames = (client: Client) => client.get('/api/play/lottery-name-list', wire.names);
export const playNames = (client: Client) => client.get('/api/play/play-name-list', wire.names);
export const gameNames = (client: Client) => client.get('/api/play/game-name-list', wire.names);
