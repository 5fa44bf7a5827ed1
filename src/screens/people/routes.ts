import type { Route } from '../route.tsx';
import { adminsRoute } from './Admins.tsx';
import { groupsRoute } from './Groups.tsx';
import { membersRoute } from './Members.tsx';
import { activitiesRoute, announcementsRoute } from './News.tsx';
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
