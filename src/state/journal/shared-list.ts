import { GuardError } from '../../domain/errors.ts';
import { t } from '../../text/phrase.ts';
import type { Journal } from './journal.ts';

/** Who put an item on a list, and when, as ISO 8601. */
export interface Signed {
  operator: string;
  osUser: string;
  time: string;
}

const formatVersion = 1;

/** A list that everyone on a server's folder shares: `NAME.json`, as `{ "version": 1, "NAME": [...] }`. */
export class SharedList<Item> {
  constructor(readonly name: string) {}

  read(journal: Journal): Item[] {
    const file = `${this.name}.json`;
    try {
      const text = journal.folder.read(file);
      if (text === undefined) return [];
      const stored = JSON.parse(text);
      if (stored?.version === formatVersion && Array.isArray(stored[this.name])) return stored[this.name];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw journal.failure(error);
    }
    // Taking it for empty would lift whatever it holds back.
    const path = journal.folder.at(file);
    throw new GuardError(t(`${path} 已损坏，或来自更新的版本`, `${path} is damaged, or is from a newer lotdesk`));
  }

  /** Call it inside the journal's `transact`. */
  write(journal: Journal, items: readonly Item[]): void {
    journal.folder.replace(
      `${this.name}.json`,
      JSON.stringify({ version: formatVersion, [this.name]: items }, null, 2),
    );
  }

  update(journal: Journal, change: (items: Item[]) => Item[]): Promise<void> {
    return journal.transact(() => this.write(journal, change(this.read(journal))));
  }
}
