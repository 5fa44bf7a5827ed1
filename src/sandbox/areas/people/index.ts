import type { Area } from '../../server/area.ts';
import { admins } from './admins.ts';
import { groups } from './groups.ts';
import { members } from './members.ts';
import { news } from './news.ts';

export const peopleAreas: readonly Area[] = [news, admins, groups, members];
