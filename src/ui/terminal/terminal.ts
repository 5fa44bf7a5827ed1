import { channel } from 'node:diagnostics_channel';
import { EventEmitter } from 'node:events';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import type { Phrase, Say } from '../../text/phrase.ts';
import type { Appearance } from './appearance.ts';
import { FrameWriter, moveTo, type Point, type Size } from './frame-writer.ts';
import { Keyboard } from './keyboard.ts';
import { type Key, KeyDecoder } from './keys.ts';
import { Link } from './link.ts';
import { erasePictures, type ImageProtocol } from './pictures.ts';
import {
  copyByTmux,
  drawsWide,
  imageProtocolIn,
  type Multiplexer,
  multiplexerIn,
  nameQuestion,
  passedThrough,
  widthQuestion,
  wordingFor,
} from './questions.ts';

type Input = Readable & { setRawMode?(raw: boolean): unknown };
type Output = Writable & Partial<Size>;

// Hidden cursor, bracketed paste, no wrapping at the edge and a numeric keypad; then the plain style, character set
// and scrolling, which stray output may have changed.
const drawingModes = '\x1b[?25l\x1b[?2004h\x1b[?7l\x1b>\x1b[m\x1b(B\x0f\x1b[r';
// Saved title and alternate screen. GNU screen has none by default, so the frame is wiped before leaving.
const enterModes = '\x1b[22;0t\x1b[?1049h';
const leaveModes = '\x1b[m\x1b[H\x1b[J\x1b[?7h\x1b[?2004l\x1b[?25h\x1b[?1049l\x1b[23;0t';
/** The benchmarks count frames here. */
const frameChannel = channel('lotdesk:frame');
const clearScreen = '\x1b[2J';

/**
 * Owns the tty. Ink draws whole frames into a stand-in, and only the cells that changed are sent.
 * Emits `resize`, `appearance`, `quit` (Ctrl-C, or the terminal has gone), `suspend` (Ctrl-Z) and `painted`.
 */
export class Terminal extends EventEmitter {
  readonly keyboard = new Keyboard();
  /** Ink's stdin. It carries only the keys that are meant for one of Ink's own widgets. */
  readonly widgetInput = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
  /** Ink's stdout. */
  readonly frames: EventEmitter & Size;
  size: Size;
  isLent = false;
  /** Where the real cursor belongs, so that an input method opens its candidates there. */
  caret: (() => Point | undefined) | undefined;
  imageProtocol: ImageProtocol | undefined;
  /** The one image on show, over cells that the frame leaves blank. */
  picture: { sequence: string; place(): Point } | undefined;

  private readonly decoder = new KeyDecoder();
  private readonly writer: FrameWriter;
  private readonly link: Link;
  private readonly controls = new Map<string, string>();
  private frame = '';
  private cursor = '';
  private drawn: { sequence: string; move: string } | undefined;
  private scheduled = false;
  private isOpen = false;
  private hasAsked = false;
  private multiplexer: Multiplexer | undefined;
  private flushTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly input: Input,
    private readonly output: Output,
    readonly appearance: Appearance,
  ) {
    super();
    this.setMaxListeners(0);
    this.writer = new FrameWriter(appearance);
    this.link = new Link(output);
    this.size = this.measure();
    this.frames = Object.assign(new EventEmitter(), this.size, {
      write: (frame: string, written?: () => void) => {
        // Ink also writes bare cursor controls, and an empty string as it unmounts.
        if (frame && !frame.startsWith('\x1b[?')) this.draw(frame);
        written?.();
        return true;
      },
    });
    for (const stream of [input, output]) stream.on('error', () => this.emit('quit'));
    input.on('end', () => this.emit('quit'));
    output.on('resize', () => this.resized());
  }

  open(): void {
    this.isOpen = true;
    this.input.setRawMode?.(true);
    this.input.on('data', this.read).resume();
    this.link.setBlocking(false);
    this.link.write(enterModes);
    if (!this.hasAsked) this.link.write(nameQuestion + (this.appearance.ascii === undefined ? widthQuestion : ''));
    this.hasAsked = true;
    this.clear();
  }

  /** Puts everything back. Safe to call twice, and when the terminal has gone. */
  readonly close = (): void => {
    if (!this.isOpen) return;
    this.isOpen = false;
    clearTimeout(this.flushTimer);
    this.input.off('data', this.read).pause();
    try {
      if (!this.link.isBehind) this.link.setBlocking(true);
      this.link.write(this.erasePicture() + leaveModes);
      this.input.setRawMode?.(false);
    } catch {}
  };

  /** Hands the terminal to something else, such as an editor, for the length of `work`. */
  async lend<T>(work: () => Promise<T>): Promise<T> {
    this.close();
    this.isLent = true;
    try {
      await this.link.caughtUp();
      return await work();
    } finally {
      this.isLent = false;
      this.open();
      this.resized();
    }
  }

  /** After a stop from outside: the shell has since put its own modes on the tty, and written over the frame. */
  retake(): void {
    if (!this.isOpen) return;
    // Node skips a change to the mode that it set last.
    for (const raw of [false, true]) this.input.setRawMode?.(raw);
    this.clear();
  }

  draw(frame: string): void {
    this.frame = frame;
    frameChannel.publish(undefined);
    this.repaint();
  }

  /** Paints after React's effects have run. While the link is backed up, frames are dropped, never queued. */
  repaint(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(async () => {
      await this.link.caughtUp();
      this.scheduled = false;
      if (this.isOpen) this.paint();
    });
  }

  sendToWidget(sequence: string): void {
    this.widgetInput.write(sequence);
    // Ink reads on this event; without it the key would arrive a turn late.
    this.widgetInput.emit('readable');
  }

  /** The bell, and a desktop notification where the terminal has them. */
  notify(message: Phrase, say: Say): void {
    this.control(
      'notify',
      `\x07${passedThrough(`\x1b]9;${wordingFor(message, say, this.multiplexer)}\x07`, this.multiplexer)}`,
    );
  }

  setTitle(title: Phrase, say: Say): void {
    this.control('title', `\x1b]2;${wordingFor(title, say, this.multiplexer)}\x07`);
  }

  /** False where tmux may have dropped it, as by default it does with a program's own sequence. */
  async copy(text: string): Promise<boolean> {
    this.control('copy', passedThrough(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`, this.multiplexer));
    return this.multiplexer !== 'tmux' || copyByTmux(text);
  }

  private control(kind: string, sequence: string): void {
    // Only the latest of each kind is worth sending once a stalled link moves again.
    this.controls.set(kind, sequence);
    this.repaint();
  }

  private paint(): void {
    const { picture, drawn } = this;
    const wanted = picture && { sequence: picture.sequence, move: moveTo(picture.place()) };
    if (drawn && (drawn.sequence !== wanted?.sequence || drawn.move !== wanted.move)) this.clear();
    const image = wanted && !this.drawn ? wanted.move + wanted.sequence : '';
    this.drawn = wanted;
    const changes = [this.writer.changes(this.frame, this.size), image, ...this.controls.values()].join('');
    this.controls.clear();
    const caret = this.caret?.();
    const cursor = caret ? moveTo(caret) : '';
    if (changes || cursor !== this.cursor) {
      const hide = this.cursor ? '\x1b[?25l' : '';
      this.link.write(`${hide}${changes}${cursor && `${cursor}\x1b[?25h`}`);
    }
    this.cursor = cursor;
    this.emit('painted');
  }

  private readonly read = (chunk: Buffer | string): void => {
    clearTimeout(this.flushTimer);
    this.flushTimer = undefined;
    const at = performance.now();
    this.deliver(this.decoder.feed(chunk, at));
    const patienceMs = this.decoder.patienceMs(this.keyboard.guardsText);
    if (!patienceMs) return;
    const timer = setTimeout(() => {
      // After a long frame the rest may be waiting to be read, and that comes first.
      setImmediate(() => this.isOpen && this.flushTimer === timer && this.deliver(this.decoder.flush(at)));
    }, patienceMs);
    this.flushTimer = timer;
  };

  private learn(answer: string): void {
    this.multiplexer ??= multiplexerIn(answer);
    this.imageProtocol ??= imageProtocolIn(answer);
    if (this.appearance.ascii !== undefined || !drawsWide(answer)) return;
    this.appearance.ascii = true;
    this.clear();
    this.emit('appearance');
  }

  private deliver(keys: Key[]): void {
    const interrupts = keys.filter(({ name }) => name === 'ctrl+c');
    // Whoever listens for `interrupt` takes on the quitting.
    if (interrupts.length > 0) return void interrupts.map(() => this.emit('interrupt') || this.emit('quit'));
    if (keys.some(({ name }) => name === 'ctrl+z')) this.emit('suspend');
    if (keys.some(({ name }) => name === 'ctrl+l') && this.isOpen) this.clear();
    for (const { name, text } of keys) if (name === 'answer') this.learn(text);
    this.keyboard.push(keys.filter(({ name }) => name !== 'answer'));
  }

  private measure(): Size {
    return { columns: this.output.columns || 80, rows: this.output.rows || 24 };
  }

  private erasePicture(): string {
    const sequence = this.drawn ? erasePictures(this.imageProtocol) : '';
    this.drawn = undefined;
    return sequence;
  }

  private clear(): void {
    this.link.write(this.erasePicture() + drawingModes + clearScreen);
    this.writer.forget();
    this.cursor = '';
    this.repaint();
  }

  private resized(): void {
    this.size = this.measure();
    Object.assign(this.frames, this.size).emit('resize');
    if (this.isOpen) this.clear();
    this.emit('resize');
  }
}
