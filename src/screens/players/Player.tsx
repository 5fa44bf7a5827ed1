import { useEffect } from 'react';
import { field } from '../../engine/declare/fields.ts';
import { t } from '../../text/phrase.ts';
import { useDialogs } from '../../ui/dialogs.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Paragraph } from '../../ui/Line.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useNavigation } from '../kit/navigation.ts';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { choosePlayer, matchPlayers, noMatch } from './go-to.ts';
import { playerPageLabel } from './jumps.tsx';
import { PlayerPage } from './PlayerPage.tsx';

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
