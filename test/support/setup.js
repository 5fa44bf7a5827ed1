import chalk from 'chalk';
import fc from 'fast-check';
import { beforeEach } from 'vitest';
import { resetClock } from './clock.js';

chalk.level = 1;
fc.configureGlobal({ seed: 28, numRuns: 200 });

// Once for what a file works out as it loads, and again for each test.
resetClock();
beforeEach(resetClock);
