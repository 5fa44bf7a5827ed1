import type { Route } from '../route.tsx';

export const settingsRoutes: readonly Route[] = [];
