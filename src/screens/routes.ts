import { InputError } from '../domain/errors.ts';
import { auditList } from '../operations/audit/list.ts';
import { rebateList } from '../operations/rebates/list.ts';
import { en, t, zh } from '../text/phrase.ts';
import { Home } from './home/Home.tsx';
import { orderRoute } from './orders/Orders.tsx';
import { peopleRoutes } from './people/routes.ts';
import { recordsRoutes } from './records/routes.ts';
import { listRoute, type Route } from './route.tsx';
import { serviceRoutes } from './service/routes.ts';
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
