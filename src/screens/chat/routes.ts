import { chatRecords } from '../../operations/chat/lists.ts';
import { listRoute, type Route } from '../kit/route.tsx';
import { LinkView, linkTitle } from '../telegram/LinkView.tsx';
import { chatTitle } from './AccountTabs.tsx';
import { Chat } from './Chat.tsx';

export const serviceRoutes: readonly Route[] = [
  { name: 'Chat', title: chatTitle, View: Chat },
  listRoute('ChatRecord', chatRecords),
  { name: 'TelegramLogin', title: linkTitle, View: LinkView },
];
