import type { Area } from '../../server/area.ts';
import { customerService } from './customer-service.ts';

export const serviceAreas: readonly Area[] = [customerService];
