import type { Client } from '../api/http/client.ts';
import { anything } from '../api/http/wire.ts';
import { Hub, type HubTiming } from './hub.ts';

export const createManageHub = (client: Client, timing: HubTiming): Hub =>
  new Hub(client, {
    // Not before it connects: the dialect is in the record, which many commands never open.
    get path() {
      return client.dialect.manageHub;
    },
    timing,
    heartbeat: 'heartbeat',
  });

/** The pushed number covers both kinds of order together, so it serves only as a cue to reload. */
export const onQueuesChanged = (hub: Hub, listener: () => void) => hub.on('setUpDwonCount', anything, () => listener());
