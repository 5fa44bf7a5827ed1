import type { Area } from '../../server/area.ts';

export const recordsAreas: readonly Area[] = [];
