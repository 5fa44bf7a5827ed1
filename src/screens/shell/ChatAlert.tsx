import { useEffect, useRef } from 'react';
import { chatDesk } from '../../operations/chat/desk.ts';
import { t } from '../../text/phrase.ts';
import { useSay, useTerminal } from '../../ui/context.tsx';
import { useSession, useStore } from '../kit/session.ts';

const quietMs = 30_000;

/** Rings when a player writes, but not for every line of a busy hour. */
export function ChatAlert() {
  const terminal = useTerminal();
  const say = useSay();
  const unread = useStore(chatDesk(useSession()).unread);
  const last = useRef({ unread, rungAt: Number.NEGATIVE_INFINITY });
  useEffect(() => {
    if (unread === null) return;
    const rose = unread > (last.current.unread ?? unread);
    last.current.unread = unread;
    if (!rose || performance.now() - last.current.rungAt < quietMs) return;
    last.current.rungAt = performance.now();
    terminal.notify(t(`客服有 ${unread} 条未读消息`, `Unread chat messages: ${unread}`), say);
  }, [unread, terminal, say]);
  return null;
}
