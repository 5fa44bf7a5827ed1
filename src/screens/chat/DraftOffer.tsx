import { useState } from 'react';
import { explain } from '../../domain/errors.ts';
import { chatKey, type PrivateAddress } from '../../hub/chat.ts';
import { chatDesk } from '../../operations/chat/desk.ts';
import { type Offer, offers } from '../../operations/chat/replies.ts';
import { messagePlan } from '../../operations/chat/send.ts';
import { previewOf } from '../../operations/chat/waiting.ts';
import { joined, labelled, t } from '../../text/phrase.ts';
import { useYes } from '../../ui/Confirm.tsx';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { rowCount, TextArea } from '../../ui/editor/TextArea.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';

const tellLabel = t('告知玩家', 'Tell the player');

interface DraftProps {
  offer: Offer;
  to: { address: PrivateAddress; name: string };
  left: number;
  /** True once it is sent or skipped. */
  onClose(isOver?: boolean): void;
}

function Draft({ offer: { text }, to: { address, name }, left, onClose }: DraftProps) {
  const session = useSession();
  const write = useWrite();
  const { width, height } = useRoom();
  const [draft, setDraft] = useState({ text, caret: text.length });
  // Sending ends the chat's wait, so the operator must see what it was waiting with.
  const asked = useStore(chatDesk(session).unanswered).find((chat) => chatKey(chat) === chatKey(address));
  const send = async () => {
    const body = draft.text.trim();
    if (body && (await write.perform(() => messagePlan(session, { address, name, body }), { unasked: true })))
      onClose(true);
  };
  const yes = useYes(() => void send(), { endsTyping: true });
  useKeys([
    { keys: ['enter'], label: t('发送', 'Send'), hint: true, onPress: yes.onPress },
    { keys: ['ctrl+x'], label: t('丢弃', 'Discard'), hint: true, onPress: () => onClose(true) },
    { keys: ['escape'], label: t('返回', 'Back'), hint: true, onPress: () => onClose() },
  ]);
  return (
    <Panel
      title={[{ text: joined([tellLabel, `${address.userId} ${name}`], ' · '), tone: 'strong' }]}
      corner={left > 0 ? [t(`之后还有 ${left} 条`, `${left} more`)] : []}
    >
      {asked && (
        <Line pieces={[{ text: labelled(t('未回复', 'Unanswered'), previewOf(asked.text, width)), tone: 'warn' }]} />
      )}
      <TextArea buffer={draft} onChange={setDraft} height={Math.min(height - 3, rowCount(draft.text, width - 4))} />
    </Panel>
  );
}

/** The key that goes through the drafts on offer, on any screen. */
export function DraftOffer() {
  const session = useSession();
  const dialogs = useDialogs();
  const toasts = useToasts();
  const { keyboard } = useTerminal();
  const store = offers(session);
  const goThrough = async () => {
    for (const offer of store.get()) {
      const to = await keyboard.holdWhile(chatDesk(session).find(offer.userId));
      const rest = store.get().filter((other) => other !== offer);
      if (!(await dialogs.open<boolean>((close) => <Draft offer={offer} to={to} left={rest.length} onClose={close} />)))
        return;
      store.set(rest);
    }
  };
  const onPress = () => goThrough().catch((error) => toasts.show(explain(error), 'bad'));
  useKeys([useStore(store).length > 0 && { keys: ['ctrl+p'], label: tellLabel, onPress }], { priority: 'shell' });
  return null;
}
