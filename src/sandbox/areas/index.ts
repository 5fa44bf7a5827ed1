import type { Area } from '../server/area.ts';
import { core } from './core.ts';
import { home } from './home.ts';
import { orders } from './orders.ts';
import { peopleAreas } from './people/index.ts';
import { players } from './players.ts';
import { rebates } from './rebates.ts';
import { recordsAreas } from './records/index.ts';
import { serverInfo } from './server-info.ts';
import { serviceAreas } from './service/index.ts';
import { settingsAreas } from './settings/index.ts';
import { statistics } from './statistics.ts';
import { uploads } from './uploads.ts';

/** In the order in which they are set up. */
export const areas: readonly Area[] = [
  core,
  home,
  orders,
  rebates,
  players,
  statistics,
  uploads,
  serverInfo,
  ...serviceAreas,
  ...recordsAreas,
  ...settingsAreas,
  ...peopleAreas,
];
