import { createContext, useContext, useEffect, useMemo, useState } from 'react';
import { Cue, type Store } from '../../state/store.ts';
import { t } from '../../text/phrase.ts';
import { type Binding, useHoldKeys } from '../../ui/keys.tsx';
import { onNextTick, useSession } from './session.ts';

/** False inside a view that another one covers. */
export const VisibleContext = createContext(true);

export interface Loaded<T> {
  /** The last good result. It stays while a newer one loads, and when that fails. */
  data: T | undefined;
  error: unknown;
  /** There is no answer yet to what is being asked. */
  loading: boolean;
  reload(): void;
  /** A reload that nobody is waiting for: its result is drawn with the clock's next tick. */
  poll(): void;
}

/**
 * Loads, and loads again after a write, a reconnect, or a change of `cue`. `load` must keep its identity until the
 * question changes (useCallback); a slow answer to an old question is dropped. With `delayMs` the first load waits
 * that long, and keys do not wait for it.
 */
export function useLoad<T>(load: () => Promise<T>, cue?: Pick<Store<unknown>, 'subscribe'>, delayMs = 0): Loaded<T> {
  const session = useSession();
  const visible = useContext(VisibleContext);
  const [asked, polled] = useMemo(() => [new Cue(), new Cue()] as const, []);
  const [state, setState] = useState<{ answers?: unknown; data?: T; error?: unknown }>({});

  useEffect(() => {
    if (!visible) return;
    let current = true;
    let running = false;
    let wanted: 'now' | 'onTick' | undefined;
    let latest: object | undefined;
    const request = async (when: typeof wanted) => {
      if (wanted !== 'now') wanted = when;
      if (running) return;
      running = true;
      // Cues that fire together share one load.
      await undefined;
      while (wanted && current) {
        const onTick = wanted === 'onTick';
        wanted = undefined;
        const result = await session.onServerDay(load).then(
          (data) => ({ data, error: undefined }),
          (error) => ({ error }),
        );
        latest = result;
        const show = () => current && latest === result && setState((old) => ({ ...old, ...result, answers: load }));
        if (onTick) onNextTick(session, show);
        else show();
      }
      running = false;
    };
    const subscriptions = [
      ...[session.changed, asked, cue].map((source) => source?.subscribe(() => request('now'))),
      polled.subscribe(() => request('onTick')),
    ];
    const timer = delayMs ? setTimeout(request, delayMs, 'now') : void request('now');
    return () => {
      clearTimeout(timer);
      current = false;
      for (const unsubscribe of subscriptions) unsubscribe?.();
    };
  }, [load, visible, session, asked, polled, cue, delayMs]);

  const loading = state.answers !== load;
  useHoldKeys(loading && !delayMs);
  return { data: state.data, error: loading ? undefined : state.error, loading, reload: asked.fire, poll: polled.fire };
}

/** Calls `poll` at this interval, if there is one, while the view is in sight. */
export function usePolling(poll: () => void, intervalMs: number | undefined): void {
  const visible = useContext(VisibleContext);
  useEffect(() => {
    if (!visible || !intervalMs) return;
    const timer = setInterval(poll, intervalMs);
    return () => clearInterval(timer);
  }, [poll, intervalMs, visible]);
}

export const reloadKey = (onPress: () => unknown): Binding => ({ keys: ['r'], label: t('刷新', 'Reload'), onPress });
