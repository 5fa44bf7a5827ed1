import type { Noun } from '../noun.ts';

export const recordsNouns: readonly Noun[] = [];
