import { useCallback, useMemo, useState } from 'react';
import { asFarAsRead, readable } from '../../domain/unreadable.ts';
import type { RemoteOptions } from '../../engine/declare/options.ts';
import type { AnyEditor } from '../../engine/edit/editor.ts';
import { groupOddsEditor, oddsTitle } from '../../operations/settings/group-odds.ts';
import { groupGames, plays } from '../../operations/settings/names.ts';
import { playEditor, playRenamer, playSettingsTitle } from '../../operations/settings/plays.ts';
import { joined, type Phrase, t, zh } from '../../text/phrase.ts';
import { type Binding, useKeys } from '../../ui/keys.tsx';
import { indexOrFirst } from '../../ui/movement.ts';
import { Tabs, tabKeys } from '../../ui/Tabs.tsx';
import { EditorView } from '../kit/edit/EditorView.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { LoadNotice, unreadableMark } from '../kit/LoadNotice.tsx';
import type { Route } from '../kit/route.tsx';
import { useSession } from '../kit/session.ts';
import { reloadKey, useLoad } from '../kit/use-load.ts';

interface EditorsProps {
  title: Phrase;
  source: RemoteOptions;
  editorOf(id: string, name: string): AnyEditor;
  nextLabel: Phrase;
  keys?(id: string, name: string): Binding[];
}

/** An editor for each of the server's names, one at a time. */
function Editors({ title, source, editorOf, nextLabel, keys }: EditorsProps) {
  const session = useSession();
  const loaded = useLoad(useCallback(() => asFarAsRead(source(session)), [source, session]));
  const options = readable(loaded.data ?? []);
  const [chosen, choose] = useState<string>();
  const index = indexOrFirst(options, ({ value }) => value === chosen);
  const id = options[index]?.value;
  const name = zh(options[index]?.label ?? '');
  const editor = useMemo(() => id && editorOf(id, name), [editorOf, id, name]);
  useKeys([!id && { ...reloadKey(loaded.reload), hint: true }]);
  if (!id || !editor) return <LoadNotice loaded={loaded} />;
  return (
    <EditorView
      key={id}
      editor={editor}
      title={title}
      header={
        <Tabs tabs={options.map(({ label }) => ({ text: label }))} index={index} notice={unreadableMark(loaded.data)} />
      }
      keys={(leaving) => [
        ...tabKeys(nextLabel, index, options.length, (at) => leaving(() => choose(options[at]?.value))),
        ...(keys?.(id, name) ?? []),
      ]}
    />
  );
}

function Plays() {
  const editors = useEditors();
  return (
    <Editors
      title={joined([playSettingsTitle, t('平台各玩法的赔率和规则', "the platform's own odds and rules")], ' · ')}
      source={plays}
      editorOf={playEditor}
      nextLabel={t('下一玩法', 'Next play')}
      keys={(id, name) => [editors.key('n', t('改名', 'Rename'), playRenamer(id, name))]}
    />
  );
}

export const playsRoute: Route = { name: 'PlaySetting', title: playSettingsTitle, View: Plays };

export const oddsRoute: Route = {
  name: 'Odds',
  title: oddsTitle,
  View: () => (
    <Editors
      title={joined([oddsTitle, t('Telegram 群内游戏的赔率', 'of the games in the Telegram groups')], ' · ')}
      source={groupGames}
      editorOf={groupOddsEditor}
      nextLabel={t('下一彩种', 'Next lottery')}
    />
  ),
};
