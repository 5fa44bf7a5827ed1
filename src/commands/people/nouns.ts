import type { Noun } from '../noun.ts';

export const peopleNouns: readonly Noun[] = [];
