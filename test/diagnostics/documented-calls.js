// Every call that the backend is documented to have, written out apart from the client so that the two can be compared.
const family = (method, prefix, names) =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => `${method} ${prefix}${name}`);
const paged = '{pageindex}/{pagesize}';

export const documentedCalls = [
  family(
    'POST',
    '/api/system/',
    'account-login login register forgot-pwd send-sms-code vailed-info/{token} up-load-file',
  ),
  family(
    'GET',
    '/api/system/',
    'description id info server-base server-disk server-used some-thing sys-status-info url url2',
  ),
  family('POST', '/api/swagger/', 'checkUrl submitUrl'),
  family('GET', 'sysFile/', 'download previewFile'),
  family('GET', '/api/home/', 'data pay-data'),
  family('POST', '/api/home/', 'updateing-state/{ctype}/{lotteryid}'),
  family('GET', '/api/order/', `list/${paged} bet-report data-report order-report`),
  family('GET', '/api/report/', `list/${paged} pay-report/{inorout} user-data-report/${paged}`),
  family('GET', '/api/chat/', `chat-list/${paged} private-list private-user-list`),
  family('POST', '/api/chat/', 'chat-private-insert chat-public-insert'),
  family('GET', '/api/results/', `list/{id}/${paged} list/{id}/{top}`),
  family('GET', '/api/rebate/', `list/${paged}`),
  family('POST', '/api/rebate/', 'rebate-all-verification rebate-insert agent-verift'),
  family('GET', '/api/play/', 'play-list play odds-list game-name-list lottery-name-list play-name-list'),
  family('POST', '/api/play/', 'set-play-bool set-string updateing-play-odds-info updateing-play-info'),
  family('POST', '/api/play/', 'set-int set-odds set set-quota'),
  family('GET', '/api/pay/', `pay-type pay-in-info pay-name-list list/{inorout}/${paged}`),
  family('POST', '/api/pay/', 'pay-no-info-update pay-no-info-update-state pay-type-in-state pay-no-info-delete'),
  family('POST', '/api/pay/', 'pay-verify pay-agent-hand'),
  family('GET', '/api/member/', `balance-change-list/${paged} user-pay-list user-pay-list/${paged} user-list/${paged}`),
  family('POST', '/api/member/', 'user-update-pay-info user-update-state user-update-info'),
  family('GET', '/api/', `agent-notice/list/${paged} agent-activity/list/${paged}`),
  family('POST', '/api/', 'agent-notice agent-notice/updateing agent-notice/deleteing agent-notice/top1'),
  family('POST', '/api/agent-activity/', 'updateing deleteing is-banner'),
  family('GET', '/api/agent-set/', 'system system-info with-our-info qq-servicer qa-list robot robot-info'),
  family('POST', '/api/agent-set/', 'updateing-system-set set-system2 set-system-status set-system-value'),
  family('POST', '/api/agent-set/', 'set-robot updateing-robot-set'),
  family('GET', '/api/', 'account/list customer-service/list customer-service/question-list'),
  family('POST', '/api/account/', 'updateing sup updateing-app-info/{uptype}'),
  family('POST', '/api/customer-service/', 'updateing question-updateing'),
  family('POST', '/api/robot/', 'robot-page-by-admin set-robot-info-by-admin init-robot-info-by-admin'),
  family('POST', '/api/robot/', 'run-robot/{lotteryid} person-cache'),
  family('GET', '', 'Lottery/GetLotterys SystemSettings/GetSystemSettings'),
  family('POST', '', 'Report/List Report/ListByBiz BalanceReport/List Odds/List Odds/Save system/up-load-file'),
  family('POST', 'SystemSettings/', 'SetJoinGroupSendMessage GetAutoMesGroupSettings SetAutoMesGroupSettings'),
  family('POST', 'User/', 'List GetTelGroup GetTelGroupDic ClearMember SaveMemberBalance SaveMemberState SetToMember'),
  family('POST', 'User/', 'BindLottery BindGpSetType BindLotteryConfig BindTalkType BindTelGpCheckMes BindUpDownToGp'),
  family('POST', 'UpDownScore/', 'List CheckUpDownSocreNum SaveUpDown'),
].flat();

export const documentedHubMethods = [
  family(
    'chat',
    '',
    'seachuid getgroup getuserlist getcustomerservice getprivatelist getpubliclist publicsend privatesend',
  ),
  family('manage', '', 'checkTel loginTel sendYZM logoutTel heartbeat loadTelMember loadTelUsers changeLotteryStatus'),
].flat();

/** `setTimeout` and `ReceiveMessage` are pushed too, and documented as ignored. */
export const documentedPushes = ['PrivateMessage', 'LPublicMessage', 'setStatus', 'setUpDwonCount', 'setUserImg'];
