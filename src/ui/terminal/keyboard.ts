import { EventEmitter } from 'node:events';
import { isUndecodable, undecodable } from '../../text/clean.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Key } from './keys.ts';

export interface Binding {
  keys: readonly string[];
  /** With a label, it is in the help and the palette. */
  label?: Phrase;
  /** It is in the footer too. */
  hint?: boolean | 'last';
  /** Why it cannot be used just now; pressing it says so. */
  disabled?: Phrase | undefined;
  /** Returning false passes the key on. */
  onPress(key: Key): unknown;
}

/** Who is asked first. */
export const priorities = { field: 3, pane: 2, view: 1, shell: 0 } as const;

export interface Listener {
  priority: number;
  bindings(): readonly Binding[];
  /** Sees every key before the bindings do; true takes it. */
  onKey?(key: Key): boolean;
  /** It takes every character as text. */
  takesText?: boolean;
  /** It holds typed text that an Esc would lose. */
  guardsText?(): boolean;
}

const longestHoldMs = 2000;
/** No hand types two keys this close together: they are pasted text, or a burst that a slow link held back. */
export const burstGapMs = 50;
/** More characters than this, waiting for a field, go into it in one step. */
const longestBurst = 64;

const inputMethodOn = t('输入法开着；按键请切换到英文', 'An input method is on; switch it off to use the keys');

/**
 * Hands keys over one at a time, each only after React has committed the last, so that a burst does what slow typing
 * does. Emits `turn` (React should commit), `bindings`, `key`, `disabled` with the reason, and
 * `failure` with what a handler threw.
 */
export class Keyboard extends EventEmitter {
  turn = 0;
  private readonly queue: Key[] = [];
  private readonly handlers = new Set<Listener>();
  private readonly holds = new Set<object>();
  private awaitingCommit = true;
  /** The latest first, beginning with the one being handled. */
  private handled: Key[] = [];

  push(keys: readonly Key[]): void {
    for (const [index, key] of keys.entries()) {
      const endsCrLf = key.name === 'newline' && keys[index - 1]?.name === 'enter';
      if (!endsCrLf) this.queue.push(key);
    }
    this.next();
  }

  /** A key that is still waiting may be about to type such text. */
  get guardsText(): boolean {
    return this.inOrder().some(({ takesText, guardsText }) => guardsText?.() || (takesText && this.queue.length > 0));
  }

  /** Acts as if this key were the next one typed. */
  press(key: string | Key): void {
    this.queue.unshift(typeof key === 'string' ? { name: key, text: '', at: 0 } : key);
    this.nextTurn();
  }

  /** React has committed the current turn. */
  committed(): void {
    // Two rounds of the event loop: the first lets React draw what the key's promises went on to set.
    const { turn } = this;
    setImmediate(() =>
      setImmediate(() => {
        this.awaitingCommit = turn !== this.turn;
        this.next();
      }),
    );
  }

  /** Keys typed ahead wait for what is loading, but not for long. Returns the way to let them go. */
  hold(): () => void {
    const release = () => {
      clearTimeout(timer);
      if (this.holds.delete(release) && this.queue.length > 0) this.nextTurn();
    };
    const timer = setTimeout(release, longestHoldMs).unref();
    this.holds.add(release);
    return release;
  }

  holdWhile<T>(work: Promise<T>): Promise<T> {
    return work.finally(this.hold());
  }

  /**
   * For the key that is being handled: calls back with up to two that came right before it, the latest first, and
   * the one right behind it. No other key is handled until then.
   */
  withNeighbours(key: Key, then: (before: Key[], behind: Key | undefined) => void): void {
    const isClose = (one: Key | undefined, other: Key | undefined) => one && other && other.at - one.at < burstGapMs;
    const [, last, earlier] = this.handled;
    const before = isClose(last, key) ? this.handled.slice(1, isClose(earlier, last) ? 3 : 2) : [];
    const finish = () => then(before, isClose(key, this.queue[0]) ? this.queue[0] : undefined);
    if (this.queue.length > 0) {
      finish();
      return;
    }
    const release = this.hold();
    const finishAndRelease = () => {
      try {
        finish();
      } catch (error) {
        this.emit('failure', error);
      }
      release();
    };
    // After the timer, input that is already waiting to be read gets its turn.
    setTimeout(() => setImmediate(finishAndRelease), Math.max(0, key.at + burstGapMs - performance.now()));
  }

  listen(listener: Listener): () => void {
    this.handlers.add(listener);
    return () => this.handlers.delete(listener);
  }

  /** What the keys do just now, leaving out a binding whose keys are all taken by one before it. */
  bindings(): Binding[] {
    const taken = new Set<string>();
    return this.inOrder()
      .flatMap((listener) => listener.bindings())
      .filter(({ keys, label }) => {
        const free = label !== undefined && keys.some((key) => !taken.has(key));
        if (free) for (const key of keys) taken.add(key);
        return free;
      });
  }

  private inOrder(): Listener[] {
    return [...this.handlers].sort((a, b) => b.priority - a.priority);
  }

  private nextTurn(): void {
    this.awaitingCommit = true;
    this.turn++;
    this.emit('turn');
  }

  private next(): void {
    const key = this.awaitingCommit || this.holds.size > 0 ? undefined : this.take();
    if (!key) return;
    this.handled = [key, ...this.handled.slice(0, 2)];
    this.nextTurn();
    this.emit('key', key);
    try {
      if (!this.dispatch(key)) this.unclaimed(key);
    } catch (error) {
      this.emit('failure', error);
    }
  }

  /** A long paste without markers would otherwise cost a frame for each character. */
  private take(): Key | undefined {
    const { queue } = this;
    if (queue.length <= longestBurst || !this.inOrder().some(({ takesText }) => takesText)) return queue.shift();
    const end = queue.findIndex(({ name, text }) => !text || name === 'paste');
    // The last two stay single, as the neighbours of what follows.
    const length = (end < 0 ? queue.length : end) - 2;
    if (length < longestBurst) return queue.shift();
    const burst = queue.splice(0, length);
    return { name: 'paste', text: burst.map(({ text }) => text).join(''), at: burst.at(-1)?.at ?? 0 };
  }

  private unclaimed(key: Key): void {
    const { name, text } = key;
    if (name === 'newline') this.dispatch({ ...key, name: 'enter' });
    // The same bytes are an Esc and then an arrow, typed quickly.
    else if (name.startsWith('alt+')) this.queue.unshift({ ...key, name: 'escape' }, { ...key, name: name.slice(4) });
    else if (isUndecodable(text)) this.emit('disabled', undecodable);
    else if (/^\p{Script=Han}$/u.test(name)) this.emit('disabled', inputMethodOn);
  }

  private dispatch(key: Key): boolean {
    for (const listener of this.inOrder()) {
      if (listener.onKey?.(key)) return true;
      for (const binding of listener.bindings()) {
        if (!binding.keys.includes(key.name)) continue;
        if (binding.disabled) this.emit('disabled', binding.disabled);
        if (binding.disabled || binding.onPress(key) !== false) return true;
      }
    }
    return false;
  }
}
