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
export function characterKey(character: string): Named {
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
export function sequenceKey(sequence: string): Named {
  if (/^\[(>[\d;]*c|\d+;\d+R)$|^P>\|/.test(sequence)) return { name: 'answer', text: sequence };
  const [, opening, code, modifier, final = ''] = /^([[O])(\d*)(?:;(\d+))?([@-~])$/.exec(sequence) ?? [];
  // In application mode a keypad key is sent as its character plus 64.
  if (opening === 'O' && /[j-yIM]/.test(final)) return characterKey(String.fromCharCode(final.charCodeAt(0) - 64));
  if (opening === 'O' && final === 'X') return characterKey('=');
  const name = cursorKeys[final === '~' ? `${code}~` : final];
  return { name: name && (modifier === '5' || modifier === '3') ? `ctrl+${name}` : name };
}
