import { GuardError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import type { Journal } from './journal.ts';

export interface Hold {
  kind: 'up' | 'down';
  id: string;
  operator: string;
  osUser: string;
  note: string;
  /** ISO 8601. */
  time: string;
}

const file = 'holds.json';
const formatVersion = 1;

export function readHolds(journal: Journal): Hold[] {
  try {
    const { version, holds } = JSON.parse(journal.folder.read(file) ?? '{"version":1,"holds":[]}');
    if (version === formatVersion && Array.isArray(holds)) return holds;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw journal.failure(error);
  }
  // Taking it for empty would let a batch pay what someone is holding.
  const path = journal.folder.at(file);
  throw new GuardError(t(`${path} 已损坏，或来自更新的版本`, `${path} is damaged, or is from a newer lotdesk`));
}

export const updateHolds = (journal: Journal, change: (holds: Hold[]) => Hold[]): Promise<void> =>
  journal.transact(() =>
    journal.folder.replace(
      file,
      JSON.stringify({ version: formatVersion, holds: change(readHolds(journal)) }, null, 2),
    ),
  );
