import { parseId } from '../../domain/ids.ts';
import { UnreadableRowsError } from '../../domain/unreadable.ts';
import { decidedChange, refused } from '../../engine/write/plan.ts';
import { cardList, loadCards, switchPlan } from '../../operations/home/cards.ts';
import { inboxList } from '../../operations/home/inbox.ts';
import { t } from '../../text/phrase.ts';
import { openSession } from '../kit/connection.ts';
import { listCommand } from '../kit/list.ts';
import type { Define } from '../kit/noun.ts';
import { verbsOf, withExamples } from '../kit/usage.ts';
import { addWriteFlags, performWrite, type WriteFlags } from '../kit/write.ts';

export const inbox: Define = (command, context) => {
  listCommand(withExamples(command, context, 'inbox', 'inbox --json'), context, inboxList);
};

export const home: Define = (command, context) => {
  listCommand(withExamples(command, context, 'home', 'home --json'), context, cardList);
};

const verbs = [
  ['mute', 'muteState', true, t('给一个彩种的群禁言', "Mute a lottery's chat")],
  ['unmute', 'muteState', false, t('解除一个彩种的禁言', "Unmute a lottery's chat")],
  ['ban', 'banState', true, t('禁止在一个彩种投注', 'Ban betting on a lottery')],
  ['unban', 'banState', false, t('解除一个彩种的禁投', 'Allow betting on a lottery again')],
] as const;

export const lottery: Define = (parent, context) => {
  const verb = verbsOf(parent, context, 'mute 2');
  for (const [name, which, wanted, title] of verbs) {
    const command = verb(`${name} <lottery-id>`, title, '2 --yes');
    addWriteFlags(command, context).action(async (typed: string, flags: WriteFlags) => {
      const id = parseId(typed);
      const session = openSession(context);
      const { rows, unreadable } = await loadCards(session);
      const card = rows.find(({ lotteryId }) => lotteryId === id);
      if (!card && unreadable.length > 0) throw new UnreadableRowsError(unreadable);
      const unknown = decidedChange({ id, label: id }, refused(t('没有这个彩种', 'No such lottery')));
      const plan = card
        ? switchPlan(session, card, which, wanted)
        : { action: `lottery.${name}`, title, changes: [unknown] };
      await performWrite(context, session, flags, plan);
    });
  }
};
