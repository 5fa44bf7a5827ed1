import chalk from 'chalk';
import fc from 'fast-check';

chalk.level = 1;
fc.configureGlobal({ seed: 28, numRuns: 200 });
