import { serviceAreas } from './chat/index.ts';
import { core } from './core.ts';
import { serverInfo } from './diagnostics/server-info.ts';
import { home } from './home/cards.ts';
import { orders } from './money/orders.ts';
import { rebates } from './money/rebates.ts';
import { statistics } from './players/statistics.ts';
import { players } from './players/users.ts';
import { recordsAreas } from './reports/index.ts';
import type { Area } from './server/area.ts';
import { settingsAreas } from './settings/index.ts';
import { peopleAreas } from './telegram/index.ts';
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
