import type { Route } from '../route.tsx';

export const peopleRoutes: readonly Route[] = [];
