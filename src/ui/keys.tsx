import { createContext, type ReactNode, useContext, useEffect, useLayoutEffect, useRef } from 'react';
import { en } from '../text/phrase.ts';
import { useEmitted, useTerminal } from './context.tsx';
import { type Binding, priorities } from './terminal/keyboard.ts';
import type { Key } from './terminal/keys.ts';

export type { Binding, Key };

const ActiveContext = createContext(true);
const ChosenContext = createContext(true);

/** Keys reach what is inside only while this and every scope around it are active. */
export function KeyScope({ active, children }: { active: boolean; children: ReactNode }) {
  const outer = useContext(ActiveContext);
  const chosen = useContext(ChosenContext);
  return (
    <ActiveContext value={outer && active}>
      <ChosenContext value={chosen && active}>{children}</ChosenContext>
    </ActiveContext>
  );
}

/** Takes the keys from what is inside for a while, without moving the focus. */
export function KeyPause({ paused, children }: { paused: boolean; children: ReactNode }) {
  return <ActiveContext value={useContext(ActiveContext) && !paused}>{children}</ActiveContext>;
}

/** It has the keys, or gets them back when the dialogs have closed. */
export const useHasFocus = (): boolean => useContext(ChosenContext);

export const useIsActive = (): boolean => useContext(ActiveContext);

interface KeyOptions {
  priority?: keyof typeof priorities;
  onKey?(key: Key): boolean;
  takesText?: boolean;
  /** An Esc would lose typed text, so it is given longer to turn out to be the start of a sequence. */
  guardsText?: boolean;
}

/** Binds keys. The footer, the help and the palette are all made from these. */
export function useKeys(
  given: readonly (Binding | false | undefined)[],
  { priority = 'pane', onKey, takesText = false, guardsText = false }: KeyOptions = {},
): void {
  const { keyboard } = useTerminal();
  const active = useIsActive();
  const bindings = given.filter((binding): binding is Binding => Boolean(binding));
  const latest = useRef({ bindings, onKey, guardsText });
  useLayoutEffect(() => {
    latest.current = { bindings, onKey, guardsText };
  });
  const signature = bindings.map(({ keys, label, hint }) => (hint && label ? `${keys} ${en(label)}` : '')).join();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the footer must hear when the hints change
  useLayoutEffect(() => {
    if (!active) return;
    const stop = keyboard.listen({
      priority: priorities[priority],
      bindings: () => latest.current.bindings,
      onKey: (key) => latest.current.onKey?.(key) ?? false,
      takesText,
      guardsText: () => latest.current.guardsText,
    });
    keyboard.emit('bindings');
    return () => {
      stop();
      keyboard.emit('bindings');
    };
  }, [keyboard, active, priority, takesText, signature]);
}

/** Keys typed ahead wait while this is loading. */
export function useHoldKeys(loading: boolean): void {
  const { keyboard } = useTerminal();
  const holding = useIsActive() && loading;
  useLayoutEffect(() => (holding ? keyboard.hold() : undefined), [keyboard, holding]);
}

/** Tells the keyboard when React has committed a key. Render it last, so that its effect runs after all others. */
export function KeyPump() {
  const { keyboard } = useTerminal();
  const turn = useEmitted(keyboard, 'turn', () => keyboard.turn);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs once for each turn
  useEffect(() => keyboard.committed(), [keyboard, turn]);
  return null;
}

const keyNames: Record<string, string> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  escape: 'Esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
  newline: 'Ctrl-J',
};

export const keyName = (name: string): string =>
  keyNames[name] ??
  (name.length === 1 ? name : name.replace(/\b[a-z]/g, (letter) => letter.toUpperCase()).replace('+', '-'));
