import { Money } from '../../../domain/money.ts';
import { insertPrivateChat, insertPublicChat } from '../../chat/chat.ts';
import { setCardSwitch } from '../../home/cards.ts';
import { login } from '../../http/sign-in.ts';
import { uploadFile } from '../../http/uploads.ts';
import { idNumber, type Wire } from '../../http/wire.ts';
import { cancelOrderForRisk, movePoints, verifyOrder } from '../../money/orders.ts';
import { grantRebate, verifyRebates } from '../../money/rebates.ts';
import * as news from '../../news/news.ts';
import { saveUserAccount, saveUserInfo, saveUserState } from '../../players/users.ts';
import {
  deletePayAccount,
  savePayAccount,
  savePayAccountState,
  savePayTypeState,
} from '../../settings/pay-accounts.ts';
import { saveGroupOdds, savePlay, savePlayOdds, setPlayField } from '../../settings/plays.ts';
import { initialiseRobots, saveRobot, saveRobotSettings } from '../../settings/robots.ts';
import { saveQuestion, saveServiceAccount } from '../../settings/support.ts';
import { saveSystemItems } from '../../settings/system.ts';
import { addAdmin, saveAdmin } from '../../team/admins.ts';
import * as groups from '../../telegram/groups.ts';
import { clearMembers, makeMember, saveMemberBalance, saveMemberState } from '../../telegram/members.ts';
import type { Sample, SampleValues } from './sample.ts';

const text = 'sample';
const amount = Money.of('1.5');
const password = 'sample-password';

/** Stands for a row that was read: it has only the fields that its save needs. */
const stored = <Row>(wire: Wire, parsed: Partial<Row> = {}) => ({ ...wire, ...parsed, wire }) as Row;

const group = ({ group, operator }: SampleValues) =>
  stored<groups.Group>({ TelGpId: idNumber(group), TelGpUserid: idNumber(operator) });
const gameTexts = Object.fromEntries(groups.gameTextNames.map((name) => [name, text]));
const announcement = ({ rowId }: SampleValues) => stored<news.Announcement>({ id: idNumber(rowId) }, { id: rowId });

/** These are run only against a stand-in, to learn what they would send. */
export const writes: readonly Sample[] = [
  (client) => login(client, { loginName: text, loginPwd: password, loginCode: '' }),
  (client) => uploadFile(client, { name: 'a.gif', contentType: 'image/gif', bytes: Buffer.from('GIF89a') }),
  (client, { lottery }) => setCardSwitch(client, lottery, 'muteState', true),
  (client, { rowId }) => verifyOrder(client, rowId, false, text),
  (client, { rowId, operator }) => cancelOrderForRisk(client, rowId, operator, text),
  (client, { user }) => movePoints(client, 'up', user, amount, text),
  (client, { rowId }) => verifyRebates(client, [{ id: rowId, balance: amount, isConfirm: false, memo: text }]),
  (client, { user }) => grantRebate(client, user, amount, text),
  (client, { user }) => insertPrivateChat(client, user, text),
  (client, { lottery, play }) => insertPublicChat(client, lottery, play, text),
  (client) => saveServiceAccount(client, { id: 0, state: true, head: '', name: text, description: text, type: 9 }),
  (client) => saveQuestion(client, { id: 0, state: true, question: text, reply: text }),
  (client, { play }) => setPlayField(client, play, 'isRebate', true),
  (client, { play }) => setPlayField(client, play, 'name', text),
  (client, { play }) =>
    savePlay(client, {
      id: idNumber(play),
      name: text,
      quota: amount,
      max_Minimum: 5,
      min_Maximum: 22,
      rebate_Type: 1,
    }),
  (client, { rowId }) => savePlayOdds(client, [{ id: idNumber(rowId), odds: amount, quota: amount, isKick: 0 }]),
  (client, { rowId, operator }) =>
    saveGroupOdds(client, operator, [
      { id: idNumber(rowId), OReal: amount, OMin: amount, OMax: amount, OMaxDual: amount, OIsAvailable: 1 },
    ]),
  (client, { payType }) => savePayTypeState(client, { id: idNumber(payType), state: true }),
  (client, { payType }) =>
    savePayAccount(client, {
      ...Object.fromEntries(['title', 'payName', 'payNo', 'remark', 'qrName', 'qrCode'].map((name) => [name, text])),
      id: 0,
      payType: idNumber(payType),
      minBalance: amount,
      maxBalance: amount,
    }),
  (client, { rowId }) => savePayAccountState(client, { id: idNumber(rowId), state: true }),
  (client, { rowId }) => deletePayAccount(client, rowId),
  (client, { rowId }) => saveSystemItems(client, [{ item: stored({ id: idNumber(rowId) }), value: '', status: true }]),
  (client) => saveRobotSettings(client, [{ key: 'openStatus', value: '0' }]),
  (client, { rowId }) => saveRobot(client, stored({ id: rowId, name: text, state: false })),
  initialiseRobots,
  (client, { user }) =>
    saveUserInfo(client, stored({ id: user }), { name: text, phoneNo: '13800000000', qqNo: '10000' }),
  (client, { user }) => saveUserState(client, user, 1),
  (client, { user, payType }) => saveUserAccount(client, stored({ userId: user, payType, payName: text, payNo: text })),
  (client) => addAdmin(client, { name: text, loginName: text, loginPwd: password }),
  (client, { rowId }) =>
    saveAdmin(client, stored({ id: idNumber(rowId) }), { name: text, loginName: `${text}2`, loginPwd: password }),
  (client) => news.addAnnouncement(client, { title: text, content: text }),
  (client, given) => news.saveAnnouncement(client, { ...announcement(given), title: text, content: text }, {}),
  (client, given) => news.pinAnnouncement(client, announcement(given), true),
  (client, { rowId }) => news.deleteAnnouncement(client, rowId),
  (client) => news.saveActivity(client, undefined, { title: text, content: text, url: '/a.gif', contentFlag: false }),
  (client, { rowId }) => news.flagBanner(client, rowId, true),
  (client, { rowId }) => news.deleteActivity(client, rowId),
  (client, { operator, rowId }) => saveMemberBalance(client, operator, stored({ MId: idNumber(rowId) }), amount),
  (client, { operator, rowId }) => saveMemberState(client, operator, stored({ MId: idNumber(rowId) }), true),
  (client, { operator, rowId }) => makeMember(client, operator, stored({ TelId: idNumber(rowId) })),
  (client, { operator }) => clearMembers(client, operator),
  (client, given) => groups.bindUse(client, group(given), groups.groupUse.betting),
  (client, given) => groups.bindLottery(client, group(given), given.lottery),
  (client, given) => groups.bindGameTexts(client, group(given), gameTexts),
  (client, given) => groups.bindTalkType(client, group(given), 1),
  (client, given) => groups.bindCheckMessages(client, group(given), true),
  (client, given) => groups.bindUpDownGroup(client, group(given), ''),
  (client, given) => groups.saveAutoMessage(client, given.group, stored({ Tm: 30 }), { Content: text }),
  (client, { operator }) => groups.saveJoinMessage(client, operator, text),
];
