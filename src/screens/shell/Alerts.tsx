import { useEffect, useRef } from 'react';
import { pendingWatch } from '../../operations/pending.ts';
import { joined, t } from '../../text/phrase.ts';
import { useSay, useTerminal } from '../../ui/context.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useSession, useStore } from '../session.ts';

/** Keeps the counts in the window title, and rings when an order arrives. */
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
    if (up !== before?.up || down !== before.down) terminal.setTitle(`lotdesk ${session.name} · ${say(summary)}`);
    // One order may be settled as another arrives, so the counts alone do not tell.
    if (before && (newest > before.newest || up > before.up || down > before.down)) {
      const news = joined([t('有新订单：', 'New order:'), summary]);
      terminal.notify(say(news));
      if (!toasts.current) toasts.show(news, 'accent');
    }
  }, [counts, session, terminal, toasts, say]);
  return null;
}
