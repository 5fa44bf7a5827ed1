import type { Area } from '../../server/area.ts';
import { chat } from './chat.ts';
import { customerService } from './customer-service.ts';
import { link } from './link.ts';

export const serviceAreas: readonly Area[] = [customerService, chat, link];
