// The flags that name a chat.
import { InputError } from '../../domain/errors.ts';
import { field, optional, playerFilter } from '../../engine/declare/fields.ts';
import type { Session } from '../../engine/session.ts';
import type { Address } from '../../hub/chat.ts';
import { privateAddress } from '../../operations/chat/hub.ts';
import { lotteries, plays } from '../../operations/settings/names.ts';
import { t } from '../../text/phrase.ts';
import { type Flags, parseFilterFlags } from '../kit/flags.ts';

export const targetFields = {
  user: playerFilter(),
  account: optional(
    field.whole(t('客服序号', "The customer-service account's number"), {
      min: 0,
      max: 2 ** 31 - 1,
      hint: t('默认是玩家最近联系的那个', 'by default, the one that the player last wrote to'),
    }),
  ),
  lottery: optional(field.named(t('群的彩种', "The group's lottery"), lotteries)),
  play: optional(field.named(t('群的玩法', "The group's play"), plays)),
};

/** `needsAccount` is false where the hub is not to be asked. */
export async function addressIn(session: Session, flags: Flags, needsAccount = true): Promise<Address> {
  const { user, account, lottery, play } = parseFilterFlags(targetFields, flags, session.now());
  if (user && !lottery && !play) return privateAddress(session, user, needsAccount ? account : (account ?? 1));
  if (lottery && play && !user && account === undefined) return { lotteryId: lottery, playId: play };
  throw new InputError(t('请给出 --user，或者 --lottery 和 --play', 'Give either --user, or --lottery and --play'));
}
