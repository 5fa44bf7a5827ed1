import { InputError } from '../domain/errors.ts';
import { rebateList } from '../operations/money/rebates/list.ts';
import { auditList } from '../operations/team/journal.ts';
import { en, t, zh } from '../text/phrase.ts';
import { serviceRoutes } from './chat/routes.ts';
import { Home } from './home/Home.tsx';
import { listRoute, type Route } from './kit/route.tsx';
import { orderRoute } from './money/Orders.tsx';
import { peopleRoutes } from './players/routes.ts';
import { recordsRoutes } from './reports/routes.ts';
import { settingsRoutes } from './settings/routes.ts';

export const routes: readonly Route[] = [
  { name: 'Home', title: t('首页', 'Home'), View: Home },
  orderRoute('UpDownScore/1', 'up'),
  orderRoute('UpDownScore/2', 'down'),
  listRoute('BackWater', rebateList),
  listRoute('Audit', auditList),
  ...serviceRoutes,
  ...recordsRoutes,
  ...settingsRoutes,
  ...peopleRoutes,
];

/** By name or by label. A leading `/Main/`, as in the web client's URLs, is passed over. */
export function routeNamed(typed: string): Route {
  const text = typed.replace(/^[/#]*(Main\/)?/i, '').toLowerCase();
  const route =
    routes.find(({ name }) => name.toLowerCase() === text) ??
    routes.find(({ title }) => [zh(title), en(title).toLowerCase()].includes(text));
  if (route) return route;
  const names = routes.map(({ name }) => name).join(', ');
  throw new InputError(t(`没有页面 ${typed}。可用：${names}`, `No route ${typed}. There are: ${names}`));
}
