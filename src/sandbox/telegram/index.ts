import { news } from '../news/news.ts';
import type { Area } from '../server/area.ts';
import { admins } from '../team/admins.ts';
import { groups } from './groups.ts';
import { members } from './members.ts';

export const peopleAreas: readonly Area[] = [news, admins, groups, members];
