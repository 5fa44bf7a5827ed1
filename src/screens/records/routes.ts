import type { Route } from '../route.tsx';

export const recordsRoutes: readonly Route[] = [];
