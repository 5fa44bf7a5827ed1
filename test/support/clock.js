import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const preload = require.resolve('./shifted-date.cjs');
const shift = require(preload);

/** Far from midnight in Beijing, and a minute and a half before any lottery's round closes. */
const start = Date.parse('2026-12-29T12:00:10+08:00');

/** What a program needs in its environment to read the tests' clock. */
export const clockEnv = () => ({
  NODE_OPTIONS: `--require ${JSON.stringify(preload)}`,
  TEST_CLOCK_SHIFT_MS: String(shift.ms),
});

export function resetClock() {
  shift.ms = start - shift.realNow();
  Object.assign(process.env, clockEnv());
}
