export const coreTables = `
CREATE TABLE admins (id INTEGER PRIMARY KEY, name TEXT NOT NULL, loginName TEXT NOT NULL UNIQUE, loginPwd TEXT NOT NULL);
CREATE TABLE spent_tokens (token TEXT PRIMARY KEY, spentAt INTEGER NOT NULL);
CREATE TABLE plays (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE lottery_switches (id INTEGER PRIMARY KEY, muteState INTEGER DEFAULT 0, banState INTEGER DEFAULT 0);
CREATE TABLE uploads (path TEXT PRIMARY KEY, contentType TEXT NOT NULL, bytes BLOB NOT NULL);

CREATE TABLE players (
  id INTEGER PRIMARY KEY, head TEXT DEFAULT '', name TEXT, phoneNo TEXT, phoneNoAddress TEXT, qqNo TEXT,
  balance INTEGER DEFAULT 0, introduceId INTEGER DEFAULT 0, registerTime INTEGER, registerIP TEXT,
  registerIPAddress TEXT, lastLogTime INTEGER, lastLogIP TEXT, lastLogIPAddress TEXT, state INTEGER DEFAULT 1
);
CREATE TABLE player_accounts (
  userId INTEGER, payType INTEGER, payName TEXT, payNo TEXT, qrCode TEXT DEFAULT '', PRIMARY KEY (userId, payType)
);

CREATE TABLE ledger (
  id INTEGER PRIMARY KEY, userId INTEGER, upType INTEGER, beforeBalance INTEGER, changeBalance INTEGER,
  lastBalance INTEGER, playDetail TEXT, memo TEXT, bizId INTEGER, upTime INTEGER
);
CREATE INDEX ledger_by_time ON ledger (upTime);
CREATE INDEX ledger_by_player ON ledger (userId, upTime);

CREATE TABLE orders (
  id INTEGER PRIMARY KEY, userId INTEGER, inOrOut INTEGER, payType INTEGER, balance INTEGER, lastBalance INTEGER,
  payIP TEXT, payIPAddress TEXT, payName TEXT DEFAULT '', payNo TEXT DEFAULT '', payTime INTEGER, isFirst INTEGER,
  state INTEGER DEFAULT 0, remark TEXT DEFAULT '', verifyAdmin TEXT, verifyTime INTEGER
);
CREATE INDEX orders_by_state ON orders (state, inOrOut, payTime);
CREATE INDEX orders_by_player ON orders (userId, state, inOrOut);

CREATE TABLE rebates (
  id INTEGER PRIMARY KEY, userId INTEGER, playId INTEGER, waterBalance INTEGER, loseBalance INTEGER,
  expectedRebate INTEGER, actualRebate INTEGER DEFAULT 0, rebateDate INTEGER, state INTEGER DEFAULT 0,
  upTime INTEGER, upName TEXT, memo TEXT DEFAULT ''
);
CREATE INDEX rebates_by_state ON rebates (state, rebateDate);
CREATE INDEX rebates_by_player ON rebates (userId);

CREATE TABLE bets (
  id INTEGER PRIMARY KEY, userId INTEGER, lotteryId INTEGER, playId INTEGER, qiShu INTEGER, kind TEXT, playDetail TEXT,
  stake INTEGER, odds INTEGER, award INTEGER DEFAULT 0, results TEXT DEFAULT '', ipAddress TEXT, orderTime INTEGER,
  isJieSuan INTEGER DEFAULT 0, settleTime INTEGER
);
CREATE INDEX bets_open ON bets (isJieSuan) WHERE isJieSuan = 0;
CREATE INDEX bets_by_time ON bets (orderTime);
CREATE INDEX bets_by_round ON bets (lotteryId, qiShu);
CREATE INDEX bets_by_player ON bets (userId, orderTime);
`;
