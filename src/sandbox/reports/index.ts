import type { Area } from '../server/area.ts';
import { bets } from './bets.ts';
import { dataReports } from './data-report.ts';
import { draws } from './draws.ts';
import { legacyReports } from './legacy-reports.ts';

export const recordsAreas: readonly Area[] = [bets, draws, legacyReports, dataReports];
