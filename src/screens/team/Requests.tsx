import { useCallback } from 'react';
import type { LinePart } from '../../operations/money/orders/review-text.ts';
import { findRequest } from '../../operations/team/requests/find.ts';
import { type RequestRow, requestList } from '../../operations/team/requests/list.ts';
import { requestParts, reviewRequest } from '../../operations/team/requests/review.ts';
import { ListView } from '../kit/list/ListView.tsx';
import { PartsPane, usePane } from '../kit/list/PartsPane.tsx';
import type { Route, RouteProps } from '../kit/route.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { overflow, reading, timelineLines } from '../money/ReviewPane.tsx';

export function RequestPane({ row: { id, request } }: { row: RequestRow }) {
  const session = useSession();
  const now = useNow(60_000);
  const { data } = useLoad(
    useCallback(async () => reviewRequest(session, findRequest(session, id)), [session, id]),
    session.changed,
  );
  const { deciding, background } = requestParts(request, data, now);
  const own: LinePart = data?.notForUs ? [{ text: data.notForUs, tone: 'muted' }] : [];
  return (
    <PartsPane
      deciding={data ? deciding : [...deciding, reading]}
      overflow={overflow}
      background={[own, ...background]}
      last={timelineLines(data?.review?.timeline ?? [], now)}
    />
  );
}

function Requests({ uid }: RouteProps) {
  const pane = usePane((row: RequestRow) => <RequestPane key={row.id} row={row} />, 0.55);
  return <ListView list={requestList} initialFilter={uid ? { user: uid } : {}} pane={pane} />;
}

export const requestsRoute: Route = { name: 'Requests', title: requestList.title, View: Requests };
