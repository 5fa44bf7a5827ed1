import type { ComponentType } from 'react';
import type { Id } from '../../domain/ids.ts';
import type { Draft } from '../../engine/declare/fields.ts';
import type { List } from '../../engine/declare/list.ts';
import { en, type Phrase } from '../../text/phrase.ts';
import { ListView } from './list/ListView.tsx';
import { useNavigation } from './navigation.ts';

export interface RouteProps {
  /** The player that the view was opened for. */
  uid?: Id | undefined;
}

export interface Route {
  /** As in the web client's URLs: `UpDownScore/1`. */
  name: string;
  title: Phrase;
  View: ComponentType<RouteProps>;
}

/** A screen that is one declared list. */
export const listRoute = <Row, Filter>(name: string, list: List<Row, Filter>): Route => ({
  name,
  title: list.title,
  View: ({ uid }) => <ListView list={list} initialFilter={uid ? { [list.playerFilter ?? 'user']: uid } : {}} />,
});

/** Opens a list over the present view, with its own filter, pages and export. Esc comes back. */
export function useDetail() {
  const navigation = useNavigation();
  return <Row, Filter>(list: List<Row, Filter>, filter: Draft) =>
    navigation.push(`${en(list.title)} ${JSON.stringify(filter)}`, <ListView list={list} initialFilter={filter} />);
}
