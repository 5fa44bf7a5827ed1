import { perSession, type Session } from '../../engine/session.ts';
import { Store } from '../../state/store.ts';
import { t } from '../../text/phrase.ts';
import type { Binding } from '../../ui/keys.tsx';
import type { Navigation } from '../kit/navigation.ts';

/** `wanted` is the row that the cursor is sent to, and `resume` the one after that which was opened elsewhere. */
export const inboxPlace = perSession(() => ({
  wanted: new Store<{ id: string | undefined } | undefined>(undefined),
  resume: undefined as string | undefined,
  /** The account of the chat that is being opened: a player may wait at two. */
  account: undefined as number | undefined,
}));

/** At this item; or where the operator left off; or at the longest wait. */
export function openInbox(session: Session, navigation: Navigation, id?: string): void {
  const place = inboxPlace(session);
  place.wanted.set({ id: id ?? place.resume });
  place.resume = undefined;
  navigation.open('Inbox');
}

export const nextKey = (onPress: () => void): Binding => ({
  keys: ['ctrl+n'],
  label: t('下一件待办', 'Next in the inbox'),
  hint: 'last',
  onPress,
});
