// Set up before the example tests: it plants the mutant that the script gives, and notes which guards each test meets.
import { afterEach, beforeEach, inject } from 'vitest';
import { objected } from './guards.js';

globalThis.mutant = inject('mutant');

beforeEach(() => objected.clear());
afterEach(({ task }) => {
  task.meta.objected = [...objected];
});
