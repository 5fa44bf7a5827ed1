import { t } from '../../text/phrase.ts';
import type { Dialogs } from '../../ui/dialogs.tsx';
import { keyName } from '../../ui/keys.tsx';
import { type Choice, pick } from '../../ui/Picker.tsx';
import type { Keyboard } from '../../ui/terminal/keyboard.ts';
import type { Navigation } from '../kit/navigation.ts';
import { routes } from '../routes.ts';
import { signOutLabel } from './menu-layout.ts';

/** Every route, and everything that a key would do just now. */
export async function openPalette(
  dialogs: Dialogs,
  keyboard: Keyboard,
  navigation: Navigation,
  signOut: () => void,
): Promise<void> {
  const choices: Choice<() => void>[] = [
    ...routes.map(({ name, title }) => ({ label: title, detail: name, value: () => navigation.open(name) })),
    { label: signOutLabel, detail: 'OutLogin', value: signOut },
    ...keyboard.bindings().map(({ keys: [name = ''], label = '' }) => ({
      label,
      detail: `[${keyName(name)}]`,
      minor: true,
      value: () => keyboard.press(name),
    })),
  ];
  (await pick(dialogs, { title: t('前往页面或执行命令', 'Go to a screen, or run a command'), choices }))?.();
}
