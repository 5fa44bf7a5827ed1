import { EventEmitter } from 'node:events';
import { useEffect } from 'react';
import { joined, type Phrase, t } from '../text/phrase.ts';
import { requiredContext, useEmitted, useTerminal } from './context.tsx';
import { bugText } from './ErrorBoundary.tsx';
import { Line, Paragraph, type Piece } from './Line.tsx';

const signs = { good: '✓', bad: '!', warn: '!', accent: '·' };
const shownMs = 6000;

/** One message at a time. A failure stays until the next key; the rest fade. */
export class Toasts extends EventEmitter {
  current: { text: Phrase; tone: keyof typeof signs } | undefined;
  private timer: NodeJS.Timeout | undefined;

  show(text: Phrase, tone: keyof typeof signs = 'good'): void {
    // News never hides a failure that has not been seen.
    if (tone === 'accent' && this.current?.tone === 'bad') return;
    clearTimeout(this.timer);
    this.current = { text, tone };
    if (tone !== 'bad') this.timer = setTimeout(() => this.dismiss(), shownMs).unref();
    this.emit('change');
  }

  dismiss(): void {
    this.current = undefined;
    this.emit('change');
  }
}

export const savedAs = (path: string): Phrase => t(`已保存到 ${path}`, `Saved as ${path}`);

export const [ToastsContext, useToasts] = requiredContext<Toasts>('toasts');

export function ToastLine({ otherwise }: { otherwise: readonly Piece[] }) {
  const toasts = useToasts();
  const { keyboard } = useTerminal();
  const toast = useEmitted(toasts, 'change', () => toasts.current);
  useEffect(() => {
    const explain = (reason: Phrase) => toasts.show(reason, 'warn');
    const fail = (error: unknown) => toasts.show(bugText(error), 'bad');
    const seen = () => toasts.current && toasts.current.tone !== 'good' && toasts.dismiss();
    keyboard.on('disabled', explain).on('key', seen).on('failure', fail);
    return () => void keyboard.off('disabled', explain).off('key', seen).off('failure', fail);
  }, [keyboard, toasts]);
  return toast ? (
    <Paragraph text={joined([` ${signs[toast.tone]}`, toast.text])} tone={toast.tone} maxLines={3} />
  ) : (
    <Line pieces={otherwise} />
  );
}
