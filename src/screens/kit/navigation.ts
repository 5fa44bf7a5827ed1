import { type ReactNode, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import { t } from '../../text/phrase.ts';
import { requiredContext } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';

export interface Navigation {
  /** Pushes a route on the back stack. One that is already there comes to the top as it was left. */
  open(route: string, uid?: Id): void;
  /** Pushes a view that is no route. `name` tells it from others. */
  push(name: string, content: ReactNode): void;
  back(): void;
}

export const [NavigationContext, useNavigation] = requiredContext<Navigation>('navigation');

/** Tab moves through a view's panes, and from the last one on to the menu. */
export function usePanes(count: number): [number, (pane: number) => void] {
  const [pane, setPane] = useState(0);
  const next = () => {
    setPane((pane + 1) % count);
    return pane + 1 < count;
  };
  const previous = () => {
    setPane((pane + count - 1) % count);
    return pane > 0;
  };
  useKeys(
    [
      { keys: ['tab'], label: t('下一栏', 'Next pane'), hint: true, onPress: next },
      { keys: ['shift+tab'], onPress: previous },
    ],
    { priority: 'view' },
  );
  return [pane, setPane];
}
