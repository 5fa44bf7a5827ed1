import { createContext, useContext, useEffect, useMemo, useState } from 'react';
import { Cue, type Store } from '../state/store.ts';
import { useHoldKeys } from '../ui/keys.tsx';
import { useSession } from './session.ts';

/** False inside a view that another one covers. */
export const VisibleContext = createContext(true);

export interface Loaded<T> {
  /** The last good result. It stays while a newer one loads, and when that fails. */
  data: T | undefined;
  error: unknown;
  /** There is no answer yet to what is being asked. */
  loading: boolean;
  reload(): void;
}

/**
 * Loads, and loads again after a write, a reconnect, or a change of `cue`. `load` must keep its identity until the
 * question changes (useCallback); a slow answer to an old question is dropped.
 */
export function useLoad<T>(load: () => Promise<T>, cue?: Pick<Store<unknown>, 'subscribe'>): Loaded<T> {
  const { changed } = useSession();
  const visible = useContext(VisibleContext);
  const asked = useMemo(() => new Cue(), []);
  const [state, setState] = useState<{ answers?: unknown; data?: T; error?: unknown }>({});

  useEffect(() => {
    if (!visible) return;
    let current = true;
    let running = false;
    let wanted = false;
    const request = async () => {
      wanted = true;
      if (running) return;
      running = true;
      // Cues that fire together share one load.
      await undefined;
      while (wanted && current) {
        wanted = false;
        const result = await load().then(
          (data) => ({ data, error: undefined }),
          (error) => ({ error }),
        );
        if (current) setState((old) => ({ ...old, ...result, answers: load }));
      }
      running = false;
    };
    const subscriptions = [changed, asked, cue].map((source) => source?.subscribe(request));
    void request();
    return () => {
      current = false;
      for (const unsubscribe of subscriptions) unsubscribe?.();
    };
  }, [load, visible, changed, asked, cue]);

  const loading = state.answers !== load;
  useHoldKeys(loading);
  return { data: state.data, error: loading ? undefined : state.error, loading, reload: asked.fire };
}

/** Calls `reload` at this interval while the view is in sight. */
export function usePolling(reload: () => void, intervalMs: number): void {
  const visible = useContext(VisibleContext);
  useEffect(() => {
    if (!visible) return;
    const timer = setInterval(reload, intervalMs);
    return () => clearInterval(timer);
  }, [reload, intervalMs, visible]);
}
