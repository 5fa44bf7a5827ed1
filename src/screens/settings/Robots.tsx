import { robotSettingsEditor } from '../../operations/settings/robot-settings.ts';
import { robotEditor, robotList } from '../../operations/settings/robots.ts';
import { t } from '../../text/phrase.ts';
import { EditorView } from '../kit/edit/EditorView.tsx';
import { useEditors } from '../kit/edit/use-editor.tsx';
import { ListView } from '../kit/list/ListView.tsx';
import type { Route } from '../kit/route.tsx';

function Robots() {
  const editors = useEditors();
  return (
    <ListView list={robotList} keys={(row) => [editors.key('e', t('改名', 'Rename'), row && robotEditor(row.id))]} />
  );
}

export const robotsRoute: Route = { name: 'Robot', title: robotList.title, View: Robots };

export const robotSettingsRoute: Route = {
  name: 'RobotSetting',
  title: t('机器人配置', 'Robot settings'),
  View: () => <EditorView editor={robotSettingsEditor} />,
};
