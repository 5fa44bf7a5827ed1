import type { Area } from '../server/area.ts';
import { groupOdds } from './group-odds.ts';
import { payAccounts } from './pay-accounts.ts';
import { plays } from './plays.ts';
import { robots } from './robots.ts';
import { system } from './system.ts';

export const settingsAreas: readonly Area[] = [plays, groupOdds, payAccounts, system, robots];
