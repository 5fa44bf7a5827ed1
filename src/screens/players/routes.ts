import type { Route } from '../kit/route.tsx';
import { activitiesRoute, announcementsRoute } from '../news/News.tsx';
import { adminsRoute } from '../team/Admins.tsx';
import { groupsRoute } from '../telegram/Groups.tsx';
import { membersRoute } from '../telegram/Members.tsx';
import { userAccountsRoute, usersRoute } from './Users.tsx';

export const peopleRoutes: readonly Route[] = [
  usersRoute,
  userAccountsRoute,
  activitiesRoute,
  announcementsRoute,
  adminsRoute,
  membersRoute,
  groupsRoute,
];
