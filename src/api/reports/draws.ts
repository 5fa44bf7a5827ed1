import type { Id } from '../../domain/ids.ts';
import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import * as wire from '../http/wire.ts';

const result = wire.row({
  qiShu: wire.text,
  openTime: wire.time,
  addTime: wire.time,
  results: wire.text,
  winLost: wire.maybe(wire.money),
});

export type DrawResult = wire.Parsed<typeof result>;

export const listResults = (client: Client, id: Id, qishu: Id | undefined, page: PageRequest) =>
  client.get('/api/results/list/{id}/{pageindex}/{pagesize}', wire.paged(result), {
    params: { id },
    page,
    query: { qishu },
  });

export const latestResults = (client: Client, id: Id, top: number) =>
  client.get('/api/results/list/{id}/{top}', wire.listOf(result), { params: { id, top } });
