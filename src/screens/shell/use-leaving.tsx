import { useContext, useEffect, useRef } from 'react';
import { explain } from '../../domain/errors.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { UnsavedContext } from '../../ui/form/unsaved.tsx';
import { useHasFocus } from '../../ui/keys.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useSession } from '../kit/session.ts';

/** Quitting and signing out, which ask first if typed text would be lost. A Ctrl-C at that question quits. */
export function useLeaving(onSignOut: () => void): { quit(): void; signOut(): void } {
  const terminal = useTerminal();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const unsaved = useContext(UnsavedContext);
  const { drafts } = chatDesk(useSession());
  const isAsking = useRef(false);

  async function leave(title: Phrase, go: () => void, corner?: Phrase): Promise<void> {
    const edits = [...unsaved.values()].reduce((sum, each) => sum + each, 0);
    if (isAsking.current || edits + drafts.size === 0) return go();
    const lost = [
      edits > 0 && t(`${edits} 项修改未保存`, `unsaved changes: ${edits}`),
      drafts.size > 0 && t(`${drafts.size} 条聊天草稿未发送`, `unsent chat drafts: ${drafts.size}`),
    ];
    isAsking.current = true;
    const agreed = await dialogs.open<boolean>((close) => (
      <Confirm title={title} corner={corner} summary={joined(lost, t('，', ', '))} onAnswer={close} />
    ));
    isAsking.current = false;
    if (!agreed) return;
    drafts.clear();
    go();
  }

  const quit = () =>
    void leave(
      t('放弃未保存的修改并退出？', 'Discard the unsaved text and quit?'),
      () => terminal.emit('quit'),
      t('按 Ctrl-C 直接退出', 'Ctrl-C quits'),
    );
  // Behind the sign-in form, or in too small a window, the question could not be seen.
  const isInSight = useHasFocus();
  useEffect(() => {
    if (!isInSight) return;
    terminal.on('interrupt', quit);
    return () => void terminal.off('interrupt', quit);
  });
  return {
    quit,
    signOut: () =>
      void leave(t('放弃未保存的修改并退出登录？', 'Discard the unsaved text and sign out?'), onSignOut).catch(
        (error) => toasts.show(explain(error), 'bad'),
      ),
  };
}
