import type { Area } from '../server/area.ts';
import { customerService } from '../settings/support.ts';
import { link } from '../telegram/link.ts';
import { chat } from './chat.ts';

export const serviceAreas: readonly Area[] = [customerService, chat, link];
