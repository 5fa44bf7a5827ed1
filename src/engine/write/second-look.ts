import { explain } from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import { Cue } from '../../state/store.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import type { Change, LookUp } from './plan.ts';

/** Runs the look-ups of these changes and keeps what they flag. One that fails is a flag too. */
export class SecondLook {
  /** Fires as each look-up ends. */
  readonly progress = new Cue();
  private readonly answers = new Map<LookUp, Phrase | undefined>();
  private running: Promise<void> | undefined;
  private stopped = false;

  constructor(private readonly changes: readonly Change[]) {}

  run(): Promise<void> {
    this.running ??= inPool(
      this.changes.flatMap(({ lookUps = [] }) => lookUps),
      8,
      async (lookUp) => {
        if (this.stopped) return;
        try {
          this.answers.set(lookUp, await lookUp.run());
        } catch (error) {
          this.answers.set(lookUp, joined([lookUp.label, t('未能查明：', 'could not be checked:'), explain(error)]));
        }
        this.progress.fire();
      },
    );
    return this.running;
  }

  stop(): void {
    this.stopped = true;
  }

  flagsOf({ flags = [], lookUps = [] }: Change): Phrase[] {
    return [...flags, ...lookUps.flatMap((lookUp) => this.answers.get(lookUp) ?? [])];
  }

  stillRunning({ lookUps = [] }: Change): Phrase[] {
    return lookUps.filter((lookUp) => !this.answers.has(lookUp)).map(({ label }) => label);
  }
}
