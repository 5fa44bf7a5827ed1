import type { Draft } from '../../engine/declare/fields.ts';
import type { List } from '../../engine/declare/list.ts';
import { en } from '../../text/phrase.ts';
import { ListView } from '../kit/list/ListView.tsx';
import { useNavigation } from '../kit/navigation.ts';

/** Opens a list over the present view, with its own filter, pages and export. Esc comes back. */
export function useDetail() {
  const navigation = useNavigation();
  return <Row, Filter>(list: List<Row, Filter>, filter: Draft) =>
    navigation.push(`${en(list.title)} ${JSON.stringify(filter)}`, <ListView list={list} initialFilter={filter} />);
}
