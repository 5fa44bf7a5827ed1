import { useState } from 'react';
import { chatDesk } from '../../operations/chat/desk.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { type Phrase, type Say, t } from '../../text/phrase.ts';
import { widthOf } from '../../text/width.ts';
import { useRoom } from '../../ui/context.tsx';
import { useIsActive, useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { indexOrFirst, movementKeys, useWindow } from '../../ui/movement.ts';
import { Sidebar } from '../../ui/Panel.tsx';
import type { Route } from '../kit/route.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { menuGroups, menuRoutes, signOutLabel } from './menu-layout.ts';

const badged = ['UpDownScore/1', 'UpDownScore/2', 'BackWater', 'Chat', 'Requests'] as const;

/** Room for every entry and a count of two digits, up to a fifth of the screen. */
export function menuWidth(say: Say, screenWidth: number): number {
  const widths = [
    ...menuRoutes.map(({ name, title }) => widthOf(say(title)) + (badged.some((one) => one === name) ? 3 : 0)),
    ...menuGroups.flatMap(({ routes }) => routes.map(({ title }) => widthOf(say(title)) + 1)),
  ];
  return Math.min(Math.max(...widths) + 2, Math.max(14, Math.floor(screenWidth / 5)));
}

interface Entry {
  label: Phrase;
  lead?: string;
  route?: string;
  choose(): void;
}

export function Menu({
  current,
  onOpen,
  onSignOut,
}: {
  current: string | undefined;
  onOpen(route: string): void;
  onSignOut(): void;
}) {
  const { height } = useRoom();
  const focused = useIsActive();
  const session = useSession();
  const counts = useStore(pendingWatch(session).counts);
  const unread = useStore(chatDesk(session).unread);
  const [toggled, setToggled] = useState<ReadonlyMap<unknown, boolean>>(new Map());
  const [moved, setMoved] = useState<number>();
  if (!focused && moved !== undefined) setMoved(undefined);

  const entryOf = ({ name, title }: Route, lead = ''): Entry => ({
    label: title,
    lead,
    route: name,
    choose: () => onOpen(name),
  });
  const entries: Entry[] = [
    ...menuRoutes
      .filter(({ name }) => name !== 'Requests' || name === current || counts?.requests !== undefined)
      .map((route) => entryOf(route)),
    ...menuGroups.flatMap((group) => {
      const open = toggled.get(group) ?? group.routes.some(({ name }) => name === current);
      const heading = {
        label: group.title,
        lead: open ? '-' : '+',
        choose: () => setToggled(new Map(toggled).set(group, !open)),
      };
      return [heading, ...(open ? group.routes.map((route) => entryOf(route, ' ')) : [])];
    }),
    { label: signOutLabel, choose: onSignOut },
  ];
  const cursor = moved ?? indexOrFirst(entries, ({ route }) => route === current);
  const first = useWindow(cursor, entries.length, height);
  useKeys([
    {
      keys: ['enter', 'right', 'l', 'space'],
      label: t('打开', 'Open'),
      hint: true,
      onPress: () => entries[cursor]?.choose(),
    },
    ...movementKeys(cursor, entries.length, height, setMoved),
  ]);

  const badges: Record<string, number | null | undefined> = {
    'UpDownScore/1': counts?.up,
    'UpDownScore/2': counts?.down,
    BackWater: counts?.rebates,
    Chat: unread,
    Requests: counts?.requests,
  } satisfies Record<(typeof badged)[number], unknown>;
  return (
    <Sidebar>
      {entries.slice(first, first + height).map(({ label, lead, route }, index) => {
        const isCursor = focused && first + index === cursor;
        const isCurrent = route !== undefined && route === current;
        const badge = badges[route ?? ''];
        return (
          <Line
            key={index}
            pieces={[
              isCursor ? '▸' : isCurrent ? { text: '▌', tone: 'accent' } : ' ',
              lead,
              { text: label, tone: isCurrent ? 'strong' : undefined },
            ]}
            right={badge ? [{ text: ` ${badge > 999 ? '999+' : badge}`, tone: 'warn' }] : []}
            tone={isCursor ? 'selected' : undefined}
          />
        );
      })}
    </Sidebar>
  );
}
