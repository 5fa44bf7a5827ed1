import { useSyncExternalStore } from 'react';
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

/** What follows from the server's time. The component is drawn again only when that changes. */
export function useByClock<Value extends number | boolean>(at: (now: number) => Value): Value {
  const time = ticker(useSession());
  return useSyncExternalStore(time.subscribe, () => at(time.get()));
}

/** The server's time; the component is drawn again every `stepMs`. */
export function useNow(stepMs = 1000): Date {
  useByClock((now) => Math.floor(now / stepMs));
  return useSession().now();
}
