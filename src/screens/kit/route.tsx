import type { ComponentType } from 'react';
import type { Id } from '../../domain/ids.ts';
import type { List } from '../../engine/declare/list.ts';
import type { Phrase } from '../../text/phrase.ts';
import { ListView } from './list/ListView.tsx';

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
