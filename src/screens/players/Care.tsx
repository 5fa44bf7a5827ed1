import { type CareRow, careList } from '../../operations/players/care/report.ts';
import { joined, t } from '../../text/phrase.ts';
import { ListView } from '../kit/list/ListView.tsx';
import { PartsPane, usePane } from '../kit/list/PartsPane.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route, RouteProps } from '../kit/route.tsx';
import { playerJumps } from './jumps.tsx';

/** The pane has the figures. */
const list = {
  ...careList,
  columns: careList.columns.map((column) =>
    column.key === 'detail' ? { ...column, only: 'detail' as const } : column,
  ),
};

const overflow = t('… Enter 看全部', '… Enter shows the rest');

const partsOf = ({ id, name, found, protections }: CareRow) => [
  [{ text: joined([id, name]), tone: 'strong' } as const],
  ...protections.map((text) => [{ text, tone: 'accent' } as const]),
  ...found.map(({ text }) => [{ text: joined(['·', text]), tone: 'warn' } as const]),
];

function Care({ uid }: RouteProps) {
  const navigation = useNavigation();
  const pane = usePane((row: CareRow) => <PartsPane deciding={partsOf(row)} overflow={overflow} />);
  return (
    <ListView
      list={list}
      initialFilter={uid ? { user: uid } : {}}
      pane={pane}
      keys={(row) => [row && playerJumps(navigation, row.id).chat]}
    />
  );
}

export const careRoute: Route = { name: 'Care', title: careList.title, View: Care };
