import type { Noun } from '../noun.ts';

export const serviceNouns: readonly Noun[] = [];
