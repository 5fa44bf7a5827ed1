import { ExpectedError, InputError } from '../../domain/errors.ts';
import { en, joined, labelled, type Phrase, shortened, t } from '../../text/phrase.ts';

export interface SheetRow {
  /** The line in the file, or the item's number in JSON. */
  line: number;
  cells: string[];
  hidden?: boolean;
  struck?: boolean;
  /** The lines that it takes up, each split by itself, where a cell holds line breaks. */
  parts?: SheetRow[];
  /** By column: why a cell's text is not what a person sees there. */
  faults?: Map<number, Phrase>;
}

/** Cells as text, whatever kind of file they came from. */
export interface Sheet {
  rows: SheetRow[];
  separator?: string;
  /** Its numbers were stored as numbers, so none can be read two ways. */
  typed?: boolean;
  hiddenColumns?: ReadonlySet<number>;
}

export const atLine = (line: number, cause: Phrase): Phrase => labelled(t(`第 ${line} 行`, `line ${line}`), cause);

/** Gathers what is wrong with a file: one bad row refuses it, and every bad row is named. */
export class Problems {
  private readonly byLine = new Map<number, Phrase[]>();

  get isEmpty(): boolean {
    return this.byLine.size === 0;
  }

  add(line: number, cause: Phrase): void {
    const causes = this.byLine.get(line) ?? [];
    if (!causes.some((other) => en(other) === en(cause))) this.byLine.set(line, [...causes, cause]);
  }

  /** Undefined where `read` finds a problem. */
  attempt<T>(line: number, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ExpectedError)) throw error;
      this.add(line, error.text);
      return undefined;
    }
  }

  refuseIfAny(): void {
    const { size } = this.byLine;
    if (size === 0) return;
    const lines = [...this.byLine]
      .sort(([a], [b]) => a - b)
      .map(([line, causes]) => atLine(line, joined(causes.map(shortened), '; ')));
    throw new InputError(
      joined([...lines, t(`${size} 处有误；未发送任何内容`, `${size} to mend; nothing was sent`)], '\n'),
    );
  }
}
