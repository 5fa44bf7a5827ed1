import { type ReactNode, useMemo, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import type { Navigation } from '../navigation.ts';
import { routeNamed } from '../routes.ts';

export interface StackedView {
  key: string;
  route?: string;
  content: ReactNode;
}

function routeView(route: string, uid?: Id): StackedView {
  const { name, View } = routeNamed(route);
  return { key: `${name} ${uid ?? ''}`, route: name, content: <View uid={uid} /> };
}

export function useBackStack(route: string, uid: Id | undefined): [readonly StackedView[], Navigation] {
  const [stack, setStack] = useState(() => [routeView(route, uid)]);
  const navigation = useMemo((): Navigation => {
    const raise = (view: StackedView) =>
      setStack((old) => [
        ...old.filter(({ key }) => key !== view.key),
        old.find(({ key }) => key === view.key) ?? view,
      ]);
    return {
      open: (name, player) => raise(routeView(name, player)),
      push: (key, content) => raise({ key, content }),
      back: () => setStack((old) => (old.length > 1 ? old.slice(0, -1) : old)),
    };
  }, []);
  return [stack, navigation];
}
