import { useCallback } from 'react';
import { isOwnRequest, ownRequest } from '../../engine/write/second-approval.ts';
import { findRequest } from '../../operations/team/requests/find.ts';
import { type RequestRow, requestList } from '../../operations/team/requests/list.ts';
import { requestParts, reviewRequest } from '../../operations/team/requests/review.ts';
import { useRoom } from '../../ui/context.tsx';
import { Ruled } from '../../ui/Panel.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import { PartsPane, paneSize } from '../kit/list/PartsPane.tsx';
import type { Route, RouteProps } from '../kit/route.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { useLoad } from '../kit/use-load.ts';
import { overflow, reading, timelineLines } from '../money/ReviewPane.tsx';

function RequestPane({ row: { id, request } }: { row: RequestRow }) {
  const session = useSession();
  const now = useNow(60_000);
  const { data } = useLoad(
    useCallback(async () => reviewRequest(session, findRequest(session, id)), [session, id]),
    session.changed,
  );
  const { deciding, background } = requestParts(request, data, now);
  const own =
    request.state === 'waiting' && isOwnRequest(session, request) ? [{ text: ownRequest, tone: 'muted' } as const] : [];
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
  const size = paneSize(useRoom(), 0.55);
  const render = (row: RequestRow | undefined) => (
    <Ruled edge={size?.width ? 'left' : 'top'}>{row && <RequestPane key={row.id} row={row} />}</Ruled>
  );
  return <ListView list={requestList} initialFilter={uid ? { user: uid } : {}} pane={size && { ...size, render }} />;
}

export const requestsRoute: Route = { name: 'Requests', title: requestList.title, View: Requests };
