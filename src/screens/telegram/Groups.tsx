import { groupGameEditor, whyNotRebind } from '../../operations/telegram/group-binding.ts';
import {
  autoMessageEditor,
  autoMessageLabel,
  gameSettingsEditor,
  joinMessageEditor,
} from '../../operations/telegram/group-texts.ts';
import { groupList } from '../../operations/telegram/groups.ts';
import { t } from '../../text/phrase.ts';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';

function Groups() {
  const editors = useEditors();
  return (
    <ListView
      list={groupList}
      keys={(row) => [
        editors.key('b', t('绑定', 'Bind'), row && groupGameEditor(row), row && whyNotRebind(row)),
        editors.key('e', t('设置', 'Edit'), row && gameSettingsEditor(row)),
        editors.key('m', autoMessageLabel, row && autoMessageEditor(row)),
        editors.key('w', joinMessageEditor.title, joinMessageEditor),
      ]}
    />
  );
}

export const groupsRoute: Route = { name: 'User', title: groupList.title, View: Groups };
