import type { Route } from '../route.tsx';

export const serviceRoutes: readonly Route[] = [];
