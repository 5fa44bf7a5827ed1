import { explain } from '../../domain/errors.ts';
import type { Session } from '../../engine/session.ts';
import { notSent, type Verdict } from '../../engine/write/plan.ts';
import { runWrite } from '../../engine/write/run.ts';
import { Store } from '../../state/store.ts';
import { checkSize, type Letter, messagePlan } from './send.ts';

/** Without a failure, it is on its way. */
export type Outgoing = Letter & { failure?: Verdict | undefined };

/** The console's messages, sent in the order typed. One that fails stays here until it is resent or discarded. */
export class Outbox {
  readonly letters = new Store<readonly Outgoing[]>([]);
  private line: Promise<void> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly onSent: (letter: Letter) => void,
  ) {}

  /** Throws at once if the text is too large. */
  send(letter: Letter): void {
    if (typeof letter.body === 'string') checkSize(letter.body);
    const outgoing = { ...letter, failure: undefined };
    this.letters.set([...this.letters.get(), outgoing]);
    this.line = this.line.then(() => this.deliver(outgoing));
  }

  resend(letter: Outgoing): void {
    this.discard(letter);
    this.send(letter);
  }

  discard(letter: Outgoing): void {
    this.letters.set(this.letters.get().filter((other) => other !== letter));
  }

  private async deliver(letter: Outgoing): Promise<void> {
    // Pressing Enter was the confirmation.
    const front = { name: 'console', confirm: async () => true } as const;
    const verdict = await runWrite(this.session, messagePlan(this.session, letter), front).then(
      ({ results }) => results[0],
      (error) => notSent(explain(error)),
    );
    if (verdict?.outcome === 'done') {
      this.discard(letter);
      this.onSent(letter);
    } else {
      this.letters.set(this.letters.get().map((other) => (other === letter ? { ...letter, failure: verdict } : other)));
    }
  }
}
