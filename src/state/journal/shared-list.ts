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

interface Options<Item> {
  /** Where it is kept, if not in `NAME.json`. */
  file?: string;
  /** A list with an item that fails this is damaged. */
  isSound?(item: unknown): item is Item;
}

/** A list that everyone on a server's folder shares: `NAME.json`, as `{ "version": 1, "NAME": [...] }`. */
export class SharedList<Item> {
  private readonly file: string;
  /** A batch reads the list again for each of its items. */
  private last: { text: string; items: readonly Item[] } | undefined;

  constructor(
    readonly name: string,
    private readonly options: Options<Item> = {},
  ) {
    this.file = options.file ?? `${name}.json`;
  }

  read(journal: Journal): Item[] {
    try {
      const text = journal.folder.read(this.file);
      if (text === undefined) return [];
      if (text !== this.last?.text) this.last = this.parse(text);
      if (this.last) return [...this.last.items];
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw journal.failure(error);
    }
    // Taking it for empty would lift whatever it holds back.
    const path = journal.folder.at(this.file);
    throw new GuardError(t(`${path} 已损坏，或来自更新的版本`, `${path} is damaged, or is from a newer lotdesk`));
  }

  /** Call it inside the journal's `transact`. */
  write(journal: Journal, items: readonly Item[]): void {
    journal.folder.replace(this.file, JSON.stringify({ version: formatVersion, [this.name]: items }, null, 2));
  }

  update(journal: Journal, change: (items: Item[]) => Item[]): Promise<void> {
    return journal.transact(() => this.write(journal, change(this.read(journal))));
  }

  private parse(text: string) {
    const stored = JSON.parse(text);
    const items = stored?.version === formatVersion && stored[this.name];
    const { isSound = () => true } = this.options;
    return Array.isArray(items) && items.every(isSound) ? { text, items: items as Item[] } : undefined;
  }
}
