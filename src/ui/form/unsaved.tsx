import { t } from '../../text/phrase.ts';
import { Confirm } from '../Confirm.tsx';
import type { Dialogs } from '../dialogs.tsx';
import type { Piece } from '../Line.tsx';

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
