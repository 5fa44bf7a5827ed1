import type { Area } from '../../server/area.ts';

export const serviceAreas: readonly Area[] = [];
