import { createContext, useContext, useId, useLayoutEffect } from 'react';
import { t } from '../../text/phrase.ts';
import { Confirm } from '../Confirm.tsx';
import type { Dialogs } from '../dialogs.tsx';
import type { Piece } from '../Line.tsx';

/** How many changes each open editor holds, so that quitting or signing out can ask first. */
export const UnsavedContext = createContext(new Map<string, number>());

export function useUnsavedCount(count: number): void {
  const counts = useContext(UnsavedContext);
  const id = useId();
  useLayoutEffect(() => {
    counts.set(id, count);
    return () => void counts.delete(id);
  }, [counts, id, count]);
}

export const unsavedMark = (count: number): Piece =>
  count > 0 && { text: t(` *${count} 项未保存`, ` *${count} unsaved`), tone: 'warn' };

/** Calls `discard` if the operator agrees to lose the changes. */
export async function askToDiscard(dialogs: Dialogs, count: number, discard: () => void): Promise<void> {
  const agreed = await dialogs.open<boolean>((close) => (
    <Confirm
      title={t('放弃未保存的修改？', 'Discard the unsaved changes?')}
      summary={t(`${count} 项修改将丢失`, `${count} will be lost`)}
      onAnswer={close}
    />
  ));
  if (agreed) discard();
}
