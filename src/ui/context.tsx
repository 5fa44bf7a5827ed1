import type { EventEmitter } from 'node:events';
import { createContext, type ReactNode, useCallback, useContext, useMemo, useSyncExternalStore } from 'react';
import { type Say, zh } from '../text/phrase.ts';
import type { Terminal } from './terminal/terminal.ts';

/** A context that must have a provider, and the hook that reads it. */
export function requiredContext<T>(name: string) {
  const context = createContext<T | undefined>(undefined);
  const useValue = (): T => {
    const value = useContext(context);
    if (value === undefined) throw new Error(`No ${name} is provided`);
    return value;
  };
  return [context, useValue] as const;
}

export const [TerminalContext, useTerminal] = requiredContext<Terminal>('terminal');

export const SayContext = createContext<Say>(zh);
export const useSay = (): Say => useContext(SayContext);

/** Reads a value afresh whenever `source` emits `event`. */
export function useEmitted<T>(source: EventEmitter, event: string, read: () => T): T {
  const subscribe = useCallback(
    (listener: () => void) => {
      source.on(event, listener);
      return () => void source.off(event, listener);
    },
    [source, event],
  );
  return useSyncExternalStore(subscribe, read);
}

export interface Room {
  width: number;
  height: number;
}

const RoomContext = createContext<Room>({ width: 80, height: 24 });

/** The columns and rows that this component may fill. */
export const useRoom = (): Room => useContext(RoomContext);

export function WithRoom({ width, height, children }: Partial<Room> & { children: ReactNode }) {
  const outer = useRoom();
  const [columns, rows] = [width ?? outer.width, height ?? outer.height];
  const room = useMemo(() => ({ width: columns, height: rows }), [columns, rows]);
  return <RoomContext value={room}>{children}</RoomContext>;
}
