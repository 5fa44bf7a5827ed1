import type { ReactNode } from 'react';
import type { Id } from '../../domain/ids.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import type { Binding } from '../../ui/keys.tsx';
import { type Navigation, NavigationContext, useNavigation } from '../kit/navigation.ts';

export const playerPageLabel = t('玩家档案', 'Player');

/** The keys that open another screen for one player. */
export function playerJumps(navigation: Navigation, userId: Id) {
  const jump = (key: string, label: Phrase, route: string): Binding => ({
    keys: [key],
    label,
    hint: true,
    onPress: () => navigation.open(route, userId),
  });
  return {
    page: jump('P', playerPageLabel, 'Player'),
    bets: jump('b', t('投注记录', 'Bets'), 'Bet'),
    changes: jump('w', t('账变记录', 'Changes'), 'AccountChang'),
    referrals: jump('f', t('推广记录', 'Referrals'), 'PromotionManagement'),
    chat: jump('C', t('私聊', 'Chat'), 'Chat'),
  };
}

/** Opening a route from inside closes the dialog, which would otherwise cover it. */
export function LeavesDialog({ onClose, children }: { onClose(): void; children: ReactNode }) {
  const navigation = useNavigation();
  const open: Navigation['open'] = (route, uid) => {
    onClose();
    navigation.open(route, uid);
  };
  return <NavigationContext value={{ ...navigation, open }}>{children}</NavigationContext>;
}
