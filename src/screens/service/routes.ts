import { chatRecords } from '../../operations/chat/lists.ts';
import { listRoute, type Route } from '../route.tsx';
import { Chat } from './chat/Chat.tsx';
import { chatTitle } from './chat/Tabs.tsx';
import { LinkView, linkTitle } from './LinkView.tsx';

export const serviceRoutes: readonly Route[] = [
  { name: 'Chat', title: chatTitle, View: Chat },
  listRoute('ChatRecord', chatRecords),
  { name: 'TelegramLogin', title: linkTitle, View: LinkView },
];
