import { EventEmitter } from 'node:events';
import type { ReactNode } from 'react';
import { type Phrase, t } from '../text/phrase.ts';
import { requiredContext, useEmitted } from './context.tsx';
import { ErrorBoundary } from './ErrorBoundary.tsx';
import { KeyScope, useKeys } from './keys.tsx';
import { Panel, Shown } from './Panel.tsx';

interface OpenDialog {
  id: number;
  content: ReactNode;
}

/** A stack of dialogs. The top one has the keys; those below keep their state. */
export class Dialogs extends EventEmitter {
  stack: readonly OpenDialog[] = [];
  private opened = 0;

  /** Resolves with what the dialog passes to `close`. */
  open<T = void>(render: (close: (result?: T) => void) => ReactNode): Promise<T | undefined> {
    return new Promise((resolve) => {
      const id = this.opened++;
      const close = (result?: T) => {
        this.replace(this.stack.filter((dialog) => dialog.id !== id));
        resolve(result);
      };
      const fallback = <Sheet title="Esc" onClose={close} />;
      this.replace([
        ...this.stack,
        { id, content: <ErrorBoundary fallback={fallback}>{render(close)}</ErrorBoundary> },
      ]);
    });
  }

  private replace(stack: readonly OpenDialog[]): void {
    this.stack = stack;
    this.emit('change');
  }
}

export const [DialogsContext, useDialogs] = requiredContext<Dialogs>('dialog stack');

export function useDialogStack(): readonly OpenDialog[] {
  const dialogs = useDialogs();
  return useEmitted(dialogs, 'change', () => dialogs.stack);
}

export function DialogStack() {
  const stack = useDialogStack();
  return stack.map(({ id, content }, index) => (
    <Shown key={id} when={index === stack.length - 1}>
      <KeyScope active={index === stack.length - 1}>{content}</KeyScope>
    </Shown>
  ));
}

/** A dialog that only shows something. */
export function Sheet({ title, onClose, children }: { title: Phrase; onClose(): void; children?: ReactNode }) {
  useKeys([{ keys: ['escape', 'enter', 'q'], label: t('关闭', 'Close'), hint: true, onPress: () => onClose() }], {
    priority: 'view',
  });
  return <Panel title={[{ text: title, tone: 'strong' }]}>{children}</Panel>;
}
