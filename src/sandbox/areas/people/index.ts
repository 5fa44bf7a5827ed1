import type { Area } from '../../server/area.ts';

export const peopleAreas: readonly Area[] = [];
