export { journalEntries } from './list.ts';
export { currentHolds, openUnknowns } from './record.ts';
