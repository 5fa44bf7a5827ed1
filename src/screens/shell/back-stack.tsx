import { type ReactNode, useMemo, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import type { Navigation } from '../kit/navigation.ts';
import { routeNamed } from '../routes.ts';

export interface StackedView {
  key: string;
  route?: string;
  content: ReactNode;
  /** It takes the place of one that is already on the stack. */
  replaces?: boolean;
}

let chatsOpened = 0;

function routeView(route: string, uid?: Id): StackedView {
  const { name, View } = routeNamed(route);
  // There is one chat console, and its state is the session's. Opened for a player, it starts afresh on their chat.
  if (name === 'Chat')
    return { key: name, route: name, content: <View key={chatsOpened++} uid={uid} />, replaces: uid !== undefined };
  return { key: `${name} ${uid ?? ''}`, route: name, content: <View uid={uid} /> };
}

export function useBackStack(route: string, uid: Id | undefined): [readonly StackedView[], Navigation] {
  const [stack, setStack] = useState(() => [routeView(route, uid)]);
  const navigation = useMemo((): Navigation => {
    const raise = (view: StackedView) =>
      setStack((old) => [
        ...old.filter(({ key }) => key !== view.key),
        old.find(({ key }) => key === view.key && !view.replaces) ?? view,
      ]);
    return {
      open: (name, player) => raise(routeView(name, player)),
      push: (key, content) => raise({ key, content }),
      back: () => setStack((old) => (old.length > 1 ? old.slice(0, -1) : old)),
    };
  }, []);
  return [stack, navigation];
}
