import { StringDecoder } from 'node:string_decoder';

// What the characters and escape sequences that terminals send are called.
export interface Named {
  /** Undefined for a sequence that means nothing to us. */
  name: string | undefined;
  text?: string;
}

const controls: Record<string, string> = {
  '\r': 'enter',
  '\n': 'newline',
  '\t': 'tab',
  '\x7f': 'backspace',
  '\b': 'backspace',
  '\x1b': 'escape',
};

/** What a Chinese input method makes of a key, where that is not simply its full-width form. */
const punctuation: Record<string, string> = { '、': '/', '。': '.', '【': '[', '】': ']', '《': '<', '》': '>' };

/** A full-width character is named after its ASCII key, and types itself. */
function characterKey(character: string): Named {
  if (controls[character]) return { name: controls[character] };
  if (character < ' ') return { name: `ctrl+${String.fromCharCode(character.charCodeAt(0) + 96)}` };
  const key = /[\u3000\uff01-\uff5e]/.test(character) ? character.normalize('NFKC') : punctuation[character];
  const name = key ?? character;
  return { name: name === ' ' ? 'space' : name, text: character };
}

const cursorKeys: Record<string, string> = {
  A: 'up',
  B: 'down',
  C: 'right',
  D: 'left',
  H: 'home',
  F: 'end',
  Z: 'shift+tab',
  '1~': 'home',
  '3~': 'delete',
  '4~': 'end',
  '5~': 'pageup',
  '6~': 'pagedown',
  '7~': 'home',
  '8~': 'end',
};

/** `sequence` is what follows the Esc. The terminal's answers to our questions are named `answer`. */
function sequenceKey(sequence: string): Named {
  if (/^\[(>[\d;]*c|\d+;\d+R)$|^P>\|/.test(sequence)) return { name: 'answer', text: sequence };
  const [, opening, code, modifier, final = ''] = /^([[O])(\d*)(?:;(\d+))?([@-~])$/.exec(sequence) ?? [];
  // In application mode a keypad key is sent as its character plus 64.
  if (opening === 'O' && /[j-yIM]/.test(final)) return characterKey(String.fromCharCode(final.charCodeAt(0) - 64));
  if (opening === 'O' && final === 'X') return characterKey('=');
  const name = cursorKeys[final === '~' ? `${code}~` : final];
  return { name: name && (modifier === '5' || modifier === '3') ? `ctrl+${name}` : name };
}

export interface Key {
  /** A character, `space`, `enter`, `up`, `ctrl+a`, `paste`, and so on. */
  name: string;
  /** What it types, if anything. */
  text: string;
  /** When it arrived, on the monotonic clock. */
  at: number;
}

const esc = '\x1b';
const pasteStart = '\x1b[200~';
const pasteEnd = '\x1b[201~';

/** What may follow an Esc: whole, and as far as it can have come while more is due. */
const forms = [
  // The function keys of the Linux console and of PuTTY.
  [/\[\[[A-Z]/, /\[\[/],
  // A mouse report that another program left switched on.
  [/\[M[^\x00-\x1f]{3}/, /\[M[^\x00-\x1f]{0,2}/],
  // Shifted keys in rxvt.
  [/\[\d+\$/, /\[\d*/],
  [/\[[0-?]*[ -/]*[@-~]/, /\[[0-?]*[ -/]*/],
  [/O[\d;]*[@-~]/, /O[\d;]*/],
  // Answers to another program's questions.
  [/(?:\]\d|P[\d>!+$]|_G)[^\x00-\x1f]*(?:\x07|\x1b\\)/, /[\]P_]|(?:\]\d|P[\d>!+$]|_G)[^\x00-\x1f]*\x1b?/],
] as const;
const anyOf = (side: 0 | 1) => forms.map((form) => form[side].source).join('|');
const wholeSequence = new RegExp(`^\x1b(${anyOf(0)})`);
const partSequence = new RegExp(`^\x1b(?:${anyOf(1)})?$`);
/** A sequence that something else interrupted. */
const brokenSequence = /^\x1b(?:\[[0-?]*|(?:\]\d|P[\d>!+$]|_G)[^\x00-\x1f]*)/;
/** Alt with a cursor key, from PuTTY or rxvt. */
const altSequence = /^\x1b\x1b([[O][A-D])/;
const partAltSequence = /^\x1b\x1b[[O]?$/;
/** These could as well be the Esc key, and perhaps a key typed after it. */
const mayBeTyped = /^\x1b[\x1b\]P_]?$/;

const waitsMs = { escape: 100, patientEscape: 1000, lateKey: 50, lateTail: 1000, rest: 10_000 };
/** For this long after an Esc was taken for the key, what looks like the rest of a sequence is one. */
const tailMs = 5000;
const lateTail = /^(\[($|[A-HMZ\d[<>?])|O($|[A-DFHMP-Sj-y\d]))/;

/** Turns bytes into keys, however they are split across reads. Esc before a letter is two keys, never Alt. */
export class KeyDecoder {
  private readonly utf8 = new StringDecoder('utf8');
  private pending = '';
  private escapedAt = Number.NEGATIVE_INFINITY;
  /** The Esc that `pending` starts with has been handed over as a key already. */
  private isLate = false;

  /**
   * How long to wait for the rest of what is pending before calling `flush`; undefined when nothing is. `patient` is
   * for when a mistaken Esc would lose something.
   */
  patienceMs(patient: boolean): number | undefined {
    const { pending } = this;
    if (!pending) return undefined;
    if (pending.startsWith(pasteStart)) return waitsMs.rest;
    if (this.isLate) return pending.length === 2 ? waitsMs.lateKey : waitsMs.lateTail;
    if (!mayBeTyped.test(pending)) return waitsMs.rest;
    return patient ? waitsMs.patientEscape : waitsMs.escape;
  }

  feed(chunk: Buffer | string, at: number): Key[] {
    const text = typeof chunk === 'string' ? chunk : this.utf8.write(chunk);
    if (at - this.escapedAt < tailMs && lateTail.test(text)) [this.pending, this.isLate] = [esc, true];
    this.escapedAt = Number.NEGATIVE_INFINITY;
    this.pending += text;
    const keys: Key[] = [];
    for (let next = this.take(); next; next = this.take()) {
      // Where its Esc has acted, a key would land on another screen than it was meant for.
      const isStray = this.isLate && next.name !== 'paste' && next.name !== 'answer';
      if (next.name && !isStray) keys.push({ name: next.name, text: next.text ?? '', at });
      this.isLate = false;
    }
    return keys;
  }

  /** No more is coming: a lone Esc is the Esc key, and an unfinished paste is still a paste. */
  flush(at: number): Key[] {
    const { pending, isLate } = this;
    if (pending.startsWith(pasteStart)) return this.feed(pasteEnd, at);
    [this.pending, this.isLate] = ['', false];
    const typed = isLate ? pending.slice(1) : mayBeTyped.test(pending) ? pending : '';
    if (typed.endsWith(esc)) this.escapedAt = at;
    return [...typed].map(characterKey).map(({ name = '', text = '' }) => ({ name, text, at }));
  }

  private take(): Named | undefined {
    const { pending } = this;
    if (!pending) return undefined;
    const consume = (length: number, key: Named) => {
      this.pending = pending.slice(length);
      return key;
    };
    if (pending[0] !== esc) {
      const character = String.fromCodePoint(pending.codePointAt(0) ?? 0);
      return consume(character.length, characterKey(character));
    }
    if (pending.startsWith(pasteStart)) {
      const end = pending.indexOf(pasteEnd);
      if (end < 0) return undefined;
      return consume(end + pasteEnd.length, { name: 'paste', text: pending.slice(pasteStart.length, end) });
    }
    if (partAltSequence.test(pending) || (partSequence.test(pending) && !/^\x1b\[\d+\$/.test(pending)))
      return undefined;
    const [withAlt, arrow = ''] = altSequence.exec(pending) ?? [];
    if (withAlt) return consume(withAlt.length, { name: `alt+${sequenceKey(arrow).name}` });
    const [whole, sequence = ''] = wholeSequence.exec(pending) ?? [];
    if (whole) return consume(whole.length, sequenceKey(sequence));
    const [broken] = (!this.isLate && brokenSequence.exec(pending)) || [];
    return broken ? consume(broken.length, { name: undefined }) : consume(1, characterKey(esc));
  }
}
