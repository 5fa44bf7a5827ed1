import { generalEditor, interfaceEditor } from '../../operations/settings/system.ts';
import { editorRoute } from '../kit/edit/EditorView.tsx';
import type { Route } from '../kit/route.tsx';
import { payAccountsRoute } from './PayAccounts.tsx';
import { oddsRoute, playsRoute } from './Plays.tsx';
import { robotSettingsRoute, robotsRoute } from './Robots.tsx';
import { supportRoute } from './Support.tsx';

export const settingsRoutes: readonly Route[] = [
  playsRoute,
  oddsRoute,
  payAccountsRoute,
  editorRoute('GeneralSetting', generalEditor),
  editorRoute('SystemSetting', interfaceEditor),
  supportRoute,
  robotsRoute,
  robotSettingsRoute,
];
