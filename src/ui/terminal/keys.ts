import { StringDecoder } from 'node:string_decoder';

export interface Key {
  /** A character, `space`, `enter`, `up`, `ctrl+a`, `paste`, and so on. */
  name: string;
  /** What it types, if anything. */
  text: string;
  /** When it arrived, on the monotonic clock. */
  at: number;
}

const controls: Record<string, string> = {
  '\r': 'enter',
  '\n': 'newline',
  '\t': 'tab',
  '\x7f': 'backspace',
  '\b': 'backspace',
  '\x1b': 'escape',
};

const sequences: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  M: 'enter',
  Z: 'shift+tab',
  '1~': 'home',
  '3~': 'delete',
  '4~': 'end',
  '5~': 'pageup',
  '6~': 'pagedown',
  '7~': 'home',
  '8~': 'end',
};

const pasteStart = '\x1b[200~';
const pasteEnd = '\x1b[201~';
const wholeSequence = /^\x1b(?:\[([0-?]*)[ -/]*([@-~])|O([@-~]))/;
const partSequence = /^\x1b(?:\[[0-?]*[ -/]*|O)?$/;

function sequenceName(parameters: string, final: string): string | undefined {
  const [code, modifier] = parameters.split(';');
  const name = sequences[final === '~' ? `${code}~` : final];
  return name && (modifier === '5' || modifier === '3') ? `ctrl+${name}` : name;
}

/** Turns bytes into keys, however they are split across reads. Esc before a letter is two keys, never Alt. */
export class KeyDecoder {
  private readonly utf8 = new StringDecoder('utf8');
  private pending = '';

  /** How long to wait for the rest of what is pending before calling `flush`; undefined when nothing is. */
  get patienceMs(): number | undefined {
    if (!this.pending) return undefined;
    if (this.pending.startsWith(pasteStart)) return 10_000;
    return this.pending === '\x1b' ? 100 : 2000;
  }

  feed(chunk: Buffer | string, at: number): Key[] {
    this.pending += typeof chunk === 'string' ? chunk : this.utf8.write(chunk);
    const keys: Key[] = [];
    for (let next = this.take(); next; next = this.take())
      if (next.name) keys.push({ name: next.name, text: next.text ?? '', at });
    return keys;
  }

  /** No more is coming: a lone Esc is the Esc key, and an unfinished paste is still a paste. */
  flush(at: number): Key[] {
    const { pending } = this;
    if (pending.startsWith(pasteStart)) return this.feed(pasteEnd, at);
    this.pending = '';
    return pending === '\x1b' ? [{ name: 'escape', text: '', at }] : [];
  }

  private take(): { name: string | undefined; text?: string } | undefined {
    const { pending } = this;
    if (!pending || partSequence.test(pending)) return undefined;
    if (pending.startsWith(pasteStart)) {
      const end = pending.indexOf(pasteEnd);
      if (end < 0) return undefined;
      this.pending = pending.slice(end + pasteEnd.length);
      return { name: 'paste', text: pending.slice(pasteStart.length, end) };
    }
    const sequence = wholeSequence.exec(pending);
    if (sequence) {
      this.pending = pending.slice(sequence[0].length);
      return { name: sequenceName(sequence[1] ?? '', sequence[2] ?? sequence[3] ?? '') };
    }
    const code = pending.codePointAt(0) ?? 0;
    const character = String.fromCodePoint(code);
    this.pending = pending.slice(character.length);
    if (controls[character]) return { name: controls[character] };
    if (code < 32) return { name: `ctrl+${String.fromCharCode(code + 96)}` };
    return { name: character === ' ' ? 'space' : character, text: character };
  }
}
