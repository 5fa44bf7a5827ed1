import { Box } from 'ink';
import { useCallback, useEffect, useRef, useState } from 'react';
import type { Id } from '../../domain/ids.ts';
import { field } from '../../engine/declare/fields.ts';
import { orderPart, playerPart, topUpPart } from '../../operations/money/orders/review-text.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { type Dossier, loadActivity, loadLinks } from '../../operations/players/dossier.ts';
import { noSuchPlayer } from '../../operations/players/lookup.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useSay } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { type Binding, useKeys } from '../../ui/keys.tsx';
import { Line, Paragraph, type Piece } from '../../ui/Line.tsx';
import { Area } from '../../ui/Panel.tsx';
import { pick } from '../../ui/Picker.tsx';
import { Scroller } from '../../ui/Scroller.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { accountCopyables, useCopy } from '../kit/copy.ts';
import { useFormDialog } from '../kit/forms.tsx';
import { LoadNotice, staleMark } from '../kit/LoadNotice.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { useNow, useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';
import { useLoadedStatement } from '../money/use-statement.tsx';
import { choosePlayer, matchPlayers, noMatch } from './go-to.ts';
import { playerJumps, playerPageLabel } from './jumps.tsx';
import { openOrder } from './OrderPage.tsx';
import { type PageLayout, type SectionName, sectionsOf, stacked, wrappedPart } from './sections.ts';
import { useLivePlayer } from './use-live-player.ts';
import { usePlayerActions } from './use-player-actions.tsx';

const tabs: readonly SectionName[] = ['orders', 'timeline', 'accounts', 'addresses', 'notes'];
const oneColumn: readonly SectionName[][] = [['notes', 'orders', 'accounts', 'addresses', 'timeline']];
const twoColumns: readonly SectionName[][] = [['notes', 'accounts', 'addresses', 'orders'], ['timeline']];
const narrowestWithTwo = 110;
const none = t('这个玩家没有这一项', 'This player has none');

const Lines = ({ lines }: { lines: readonly Piece[][] }) =>
  lines.map((pieces, at) => <Line key={at} pieces={[' ', ...pieces]} />);

function Overview({ dossier, layout }: { dossier: Dossier; layout: PageLayout }) {
  const { width, height } = useRoom();
  const side = width >= narrowestWithTwo ? Math.floor(width * 0.4) : 0;
  return (
    <Box>
      {(side ? twoColumns : oneColumn).map((names, at) => {
        const room = at === 0 ? width - side : side;
        const own = { ...layout, width: room - 2 };
        const sections = sectionsOf(dossier, own);
        const keyed = names.map((name) => ({ ...sections[name], key: String(tabs.indexOf(name) + 2) }));
        return (
          <Area key={at} width={room}>
            <Lines lines={stacked(keyed, height, own)} />
          </Area>
        );
      })}
    </Box>
  );
}

/** The keys that lead from what the page shows: to an order, to a linked player, to the clipboard. */
function useDossierKeys({ orders, accounts, addresses }: Dossier): Binding[] {
  const session = useSession();
  const dialogs = useDialogs();
  const navigation = useNavigation();
  const copyKey = useCopy();
  const key = (name: string, label: Phrase, { length }: readonly unknown[], onPress: () => unknown): Binding => ({
    keys: [name],
    label,
    hint: true,
    disabled: length > 0 ? undefined : none,
    onPress,
  });
  const rows = orders?.value?.rows ?? [];
  const chooseOrder = async () => {
    const choices = rows.map((value) => ({
      value,
      label: joined(orderPart(value, session.now()).map(({ text }) => text)),
    }));
    const order = await pick(dialogs, { title: t('查看订单', 'Open an order'), choices });
    if (order) openOrder(navigation, order);
  };
  const linked = [...(accounts?.value ?? []), ...(addresses?.value ?? [])].flatMap(({ label, others }) =>
    others.map(({ id, name }) => ({ value: id, label: joined([id, name, '·', label]) })),
  );
  const chooseLinked = async () => {
    const id = await pick(dialogs, {
      title: t('共用账户或IP的玩家', 'Players who share an account or an IP'),
      choices: linked,
    });
    if (id) navigation.open('Player', id);
  };
  const fields = (accounts?.value ?? [])
    .flatMap(({ label, value, detail }) => accountCopyables(label, value, detail))
    .filter(({ text }) => text);
  return [
    key('o', t('订单', 'Order'), rows, chooseOrder),
    { ...copyKey(() => fields, fields.length > 0 ? undefined : none), hint: true },
    key('u', t('关联玩家', 'Linked'), linked, chooseLinked),
  ];
}

/** Everything about one player: an overview, and each part of it whole on a tab of its own. */
function PlayerPage({ userId }: { userId: Id }) {
  const session = useSession();
  const navigation = useNavigation();
  const { width, height } = useRoom();
  const layout = { say: useSay(), width: width - 2, now: useNow(60_000), statement: useLoadedStatement() };
  const [tab, setTab] = useState(0);
  const player = useLivePlayer(userId);
  const activity = useLoad(
    useCallback(() => loadActivity(session, userId), [session, userId]),
    pendingWatch(session).queues,
  );
  const links = useLoad(useCallback(() => loadLinks(session, userId), [session, userId]));
  const dossier: Dossier = { ...activity.data, ...links.data };

  // The timeline must explain the balance above it.
  const balance = player.data?.balance?.text;
  const explained = useRef(balance);
  useEffect(() => {
    if (explained.current !== undefined && explained.current !== balance) activity.reload();
    explained.current = balance;
  }, [balance, activity.reload]);

  const step = (by: number) => () => setTab((tab + by + tabs.length + 1) % (tabs.length + 1));
  const reload = () => [player, activity, links].map((loaded) => loaded.reload());
  const { chat, referrals } = playerJumps(navigation, userId);
  const actions = usePlayerActions(player.data ? userId : undefined, player.data?.name ?? '');
  const dossierKeys = useDossierKeys(dossier);
  useKeys([
    ...actions,
    ...(player.data ? [...dossierKeys, chat, { ...referrals, hint: false }] : []),
    { keys: ['right', 'l'], label: t('换视图', 'View'), onPress: step(1) },
    { keys: ['left', 'h'], onPress: step(-1) },
    { keys: ['1', '2', '3', '4', '5', '6'], onPress: ({ name }) => setTab(Number(name) - 1) },
    reloadKey(reload),
  ]);

  if (!player.data) return <LoadNotice loaded={player} empty={joined([noSuchPlayer, userId])} />;
  const { sinceTopUp } = dossier;
  const topUp =
    sinceTopUp?.value === undefined
      ? [{ text: t('上次上分 ?', 'Last top-up ?'), tone: 'muted' } as const]
      : topUpPart(sinceTopUp.value, layout.now);
  const head = [playerPart(player.data, layout.now), dossier.care ?? [], topUp, dossier.totals ?? []].flatMap((part) =>
    wrappedPart(part, layout),
  );
  const sections = sectionsOf(tab > 0 ? dossier : {}, layout);
  const shown = tabs[tab - 1];
  const titles = [t('概览', 'All'), ...tabs.map((name) => sections[name].title)];
  const stale = staleMark(player);
  if (stale) head.push([stale]);
  const bodyHeight = height - head.length - 1;
  return (
    <>
      <Lines lines={head} />
      <Tabs tabs={titles.map((title, at) => ({ text: joined([String(at + 1), title]) }))} index={tab} />
      <Area height={bodyHeight}>
        {shown ? (
          <Scroller
            key={shown}
            height={bodyHeight}
            lines={stacked([sections[shown]], Number.POSITIVE_INFINITY, layout).map((line) => [' ', ...line])}
          />
        ) : (
          <Overview dossier={dossier} layout={layout} />
        )}
      </Area>
    </>
  );
}

const form = {
  title: t('查找玩家', 'Find a player'),
  fields: {
    typed: field.text(t('ID或昵称', 'ID or nickname'), { required: t('请输入ID或昵称', 'Enter an ID or a nickname') }),
  },
};

function FindPlayer() {
  const session = useSession();
  const dialogs = useDialogs();
  const navigation = useNavigation();
  const openForm = useFormDialog();
  const ask = () =>
    openForm({
      form,
      submitLabel: t('查找', 'Find'),
      async onSubmit({ typed }) {
        const matches = await matchPlayers(session, typed);
        if (matches.rows.length === 0) throw noMatch(typed);
        void choosePlayer(dialogs, matches).then((id) => id && navigation.open('Player', id));
      },
    });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once, when the view opens
  useEffect(() => void ask(), []);
  useKeys([{ keys: ['/', 'enter'], label: form.title, hint: true, onPress: ask }]);
  return <Paragraph text={t(' 按 / 用ID或昵称查找玩家', ' Press / to find a player by ID or nickname')} tone="muted" />;
}

export const playerRoute: Route = {
  name: 'Player',
  title: playerPageLabel,
  View: ({ uid }) => (uid ? <PlayerPage userId={uid} /> : <FindPlayer />),
};
