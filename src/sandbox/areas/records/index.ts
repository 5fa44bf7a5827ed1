import type { Area } from '../../server/area.ts';
import { bets } from './bets.ts';

export const recordsAreas: readonly Area[] = [bets];
