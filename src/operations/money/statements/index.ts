// What a command loads once it has been given a statement.
export { planMatched } from './approve.ts';
export { matchStatement } from './match.ts';
export { readStatement } from './read.ts';
export { describeReading, readingOf, warningsAbout } from './reading.ts';
export { describeCounts, matchColumns, matchRow, newsOf } from './rows.ts';
