import type { Noun } from '../noun.ts';

export const settingsNouns: readonly Noun[] = [];
