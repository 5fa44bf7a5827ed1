export { journalEntries } from '../../operations/team/journal.ts';
export { currentHolds, openUnknowns } from './entries.ts';
