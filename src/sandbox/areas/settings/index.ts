import type { Area } from '../../server/area.ts';

export const settingsAreas: readonly Area[] = [];
