// What a command loads once it has been given a statement.
export { planMatched } from './approve.ts';
export { describeMatch, matchStatement } from './match.ts';
export { readStatement } from './read.ts';
export { describeCounts, matchColumns, rowOf } from './rows.ts';
