import { useCallback, useSyncExternalStore } from 'react';
import { perSession, type Session } from '../../engine/session.ts';
import { Store } from '../../state/store.ts';
import { requiredContext } from '../../ui/context.tsx';

export const [SessionContext, useSession] = requiredContext<Session>('session');

export const useStore = <T>(store: Store<T>): T => useSyncExternalStore(store.subscribe, store.get);

/** One timer for the whole console, on the server's seconds, so that everything that ticks paints together. */
const ticker = perSession((session) => {
  const time = new Store(session.now().getTime());
  let timer: NodeJS.Timeout;
  const tick = () => {
    time.set(session.now().getTime());
    timer = setTimeout(tick, 1005 - (time.get() % 1000)).unref();
  };
  tick();
  session.onClose(() => clearTimeout(timer));
  return time;
});

/** Runs `work` within the next tick, so that it shares that tick's paint. */
export function onNextTick(session: Session, work: () => void): void {
  const unsubscribe = ticker(session).subscribe(() => {
    unsubscribe();
    work();
  });
}

/** The server's time; the component is drawn again every `stepMs`. */
export function useNow(stepMs = 1000): Date {
  const session = useSession();
  const time = ticker(session);
  useSyncExternalStore(
    time.subscribe,
    useCallback(() => Math.floor(time.get() / stepMs), [time, stepMs]),
  );
  return session.now();
}
