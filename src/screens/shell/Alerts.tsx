import { useEffect, useRef } from 'react';
import { formatWait } from '../../domain/time.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { joined, t } from '../../text/phrase.ts';
import { useSay, useTerminal } from '../../ui/context.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useNow, useSession, useStore } from '../kit/session.ts';

/** Keeps the counts in the window title, and rings when an order arrives, and again while one waits too long. */
export function Alerts() {
  const session = useSession();
  const terminal = useTerminal();
  const toasts = useToasts();
  const say = useSay();
  const counts = useStore(pendingWatch(session).counts);
  const seen = useRef<{ up: number; down: number; newest: number }>(undefined);

  useEffect(() => {
    if (!counts || counts.up === null || counts.down === null) return;
    const { up, down } = counts;
    const before = seen.current;
    const newest = Math.max(counts.newestAt?.getTime() ?? 0, before?.newest ?? 0);
    const summary = t(`上分 ${up} 下分 ${down}`, `up ${up} down ${down}`);
    seen.current = { up, down, newest };
    if (up !== before?.up || down !== before.down)
      terminal.setTitle(joined([`lotdesk ${session.name} ·`, summary]), say);
    // One order may be settled as another arrives, so the counts alone do not tell.
    if (before && (newest > before.newest || up > before.up || down > before.down)) {
      const news = joined([t('有新订单。待处理：', 'A new order. Pending:'), summary]);
      terminal.notify(news, say);
      if (!toasts.current) toasts.show(news, 'accent');
    }
  }, [counts, session, terminal, toasts, say]);

  const overdueMs = (session.settings['overdue-minutes'] ?? 10) * 60_000;
  const now = useNow(5000).getTime();
  const waited = counts?.oldestAt ? now - counts.oldestAt.getTime() : 0;
  const rangAt = useRef(Number.NEGATIVE_INFINITY);
  useEffect(() => {
    if (overdueMs === 0 || waited < overdueMs || now - rangAt.current < overdueMs) return;
    rangAt.current = now;
    const reminder = joined([t('有订单已等待', 'An order has been waiting for'), formatWait(waited)]);
    terminal.notify(reminder, say);
    if (!toasts.current) toasts.show(reminder, 'accent');
  }, [overdueMs, waited, now, terminal, toasts, say]);
  return null;
}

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
