import { explain } from '../../domain/errors.ts';
import { inPool } from '../../domain/pool.ts';
import { Cue } from '../../state/store.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';

/** Something to find out before a change is confirmed. It informs a person, and decides only for `--hold-flagged`. */
export interface Check {
  code: string;
  label: Phrase;
  run(): Answer | Promise<Answer>;
}

export type Answer = { result: 'hit' | 'clear' | 'unknown'; text: Phrase };
export type CheckResult = Answer & { code: string };

export const hit = (text: Phrase): Answer => ({ result: 'hit', text });
export const clear = (text: Phrase): Answer => ({ result: 'clear', text });

const notChecked = (label: Phrase, cause: Phrase): Answer => ({
  result: 'unknown',
  text: joined([label, t('未能查明：', 'could not be checked:'), cause]),
});

/** It never fails: a check that cannot be made says so. */
export async function runCheck({ code, label, run }: Check): Promise<CheckResult> {
  try {
    return { code, ...(await run()) };
  } catch (error) {
    return { code, ...notChecked(label, explain(error)) };
  }
}

interface Checked {
  checks?: readonly Check[] | undefined;
  flags?: readonly Phrase[];
  alarms?: readonly { text: Phrase }[];
}

/** Each change's checks run together, so this many changes keep several times as many requests going. */
const changesAtOnce = 12;

/** Runs the checks of a plan's changes, and keeps what they find. */
export class Checker {
  /** Fires as each check ends. */
  readonly progress = new Cue();
  private readonly results = new Map<Check, CheckResult>();
  private stopped = false;

  run(changes: readonly Checked[]): Promise<void> {
    return inPool(changes, changesAtOnce, async ({ checks = [] }) => {
      const run = async (check: Check) => {
        this.results.set(check, await runCheck(check));
        this.progress.fire();
      };
      if (!this.stopped) await Promise.all(checks.filter((check) => !this.results.has(check)).map(run));
    });
  }

  /** Takes a result that was found in another way, in place of the check with its code. */
  adopt({ checks = [] }: Checked, result: CheckResult): void {
    const check = checks.find(({ code }) => code === result.code);
    if (check) this.results.set(check, result);
  }

  stop(): void {
    this.stopped = true;
  }

  resultsOf({ checks = [] }: Checked): CheckResult[] {
    return checks.flatMap((check) => this.results.get(check) ?? []);
  }

  /** Whatever is not known to be clear. */
  flagsOf(change: Checked): Phrase[] {
    const found = this.resultsOf(change).filter(({ result }) => result !== 'clear');
    return [...[...(change.alarms ?? []), ...found].map(({ text }) => text), ...(change.flags ?? [])];
  }

  stillRunning({ checks = [] }: Checked): Phrase[] {
    return checks.filter((check) => !this.results.has(check)).map(({ label }) => label);
  }
}
