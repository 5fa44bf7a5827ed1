import { type Area, demand } from '../server/area.ts';
import type { Values } from '../server/binding.ts';
import { shape } from '../server/rows.ts';
import { betKinds } from '../world/bets.ts';
import type { Long } from '../world/database.ts';
import type { World } from '../world/world.ts';

const tables = `
CREATE TABLE play_rules (id INTEGER PRIMARY KEY, rules TEXT NOT NULL);
CREATE TABLE play_odds (id INTEGER PRIMARY KEY, playId INTEGER, detail TEXT, odds INTEGER, quota INTEGER, isKick INTEGER);
`;

type Rules = Record<string, string | number | boolean>;

const switches = { isOpenTW28: true, isOpenJND28: true, isOpenELG28: true, isRebate: true };
const notes = {
  oddsRemark: '<p><strong>大小单双</strong> 1.95 倍，组合 3.5 至 4 倍。</p><p>极大、极小 15 倍。</p>',
  activityRemark: '<p><span style="font-size: 18px;">每日首次上分</span>可联系客服领取心意红。</p>',
  rebateRemark: '<p>回红按前一天的数据计算，次日核对后发放。</p>',
};
const breakEven = ['SmallOrOdd', 'SmallAndOdd', 'BigOrDouble', 'BigAndDouble'].flatMap((bet) => [
  [`recovery_Multiples_${bet}`, bet.includes('Or') ? 1.6 : 1],
  [`recovery_Multiples_${bet}_BeyondIgnore`, 1],
]);
const tiers = [1, 2, 3, 4, 5].flatMap((tier) => [
  [`rebate_${tier}_CombinationScale`, 20],
  [`rebate_${tier}_BetQiShu`, 10 * tier],
  [`rebate_${tier}_LoseBalance`, 500 * tier ** 2],
  [`rebate_${tier}_Scale`, 3 + 2 * tier],
  [`backwater_${tier}_BetQiShu`, 10 * tier],
  [`backwater_${tier}_Water`, 5000 * tier ** 2],
  [`backwater_${tier}_Scale`, (tier + 2) / 10],
]);

/** Also the model that a save is bound to. */
const startingRules: Rules = {
  ...switches,
  ...notes,
  quota: 80_000,
  isBackpressure: false,
  isShun_8901: true,
  max_Minimum: 5,
  min_Maximum: 22,
  recovery_Type: 0,
  recovery_BeyondIgnoreBalance: 2000,
  ...Object.fromEntries(breakEven),
  isRecovery_SingleOrCombination_Open_Dui_Shun_Bao: false,
  isRecovery_SingleOrCombination_Open_0_Or_9: false,
  // The client does not know this one, and must send it back.
  isRecovery_Open_13_Or_14: true,
  rebate_Type: 1,
  isUnified_Rebate: false,
  ...Object.fromEntries(tiers),
};

function playOf({ db }: World, id: Long): Rules {
  const play = db.get<{ id: number; name: string; rules: string }>(
    'SELECT * FROM plays JOIN play_rules USING (id) WHERE id = ?',
    id,
  );
  demand(play, '玩法不存在');
  return { id: play.id, name: play.name, ...JSON.parse(play.rules) };
}

function store(world: World, playId: Long, changes: Rules): true {
  const { id: _id, name, ...rules } = { ...playOf(world, playId), ...changes };
  demand(String(name).trim(), '名称不能为空');
  demand(
    Object.values(rules).every((value) => typeof value !== 'number' || value >= 0),
    '数值不能小于0',
  );
  demand(
    Object.entries(rules).every(([key, value]) => !key.endsWith('Scale') || Number(value) <= 100),
    '比例不能超过100',
  );
  demand(Number(rules.max_Minimum) < Number(rules.min_Maximum) && Number(rules.min_Maximum) <= 27, '极值范围不正确');
  demand([0, 1].includes(Number(rules.recovery_Type)) && [1, 2].includes(Number(rules.rebate_Type)), '类型不正确');
  world.db.update('plays', playId, { name: String(name) });
  world.db.update('play_rules', playId, { rules: JSON.stringify(rules) });
  return true;
}

function bound(body: Values, name: string, model: unknown) {
  if (typeof model === 'boolean') return body.bool(name);
  if (typeof model === 'string') return body.string(name);
  return /QiShu|Type|imum/.test(name) ? body.int(name) : body.decimal(name);
}

const presentOdds = shape({ odds: 'money', quota: 'money' });
const stringTypes: Record<string, string> = {
  Name: 'name',
  OddsRemark: 'oddsRemark',
  ActivityRemark: 'activityRemark',
  RebateRemark: 'rebateRemark',
};

export const plays: Area = {
  setUp: {
    playSettings({ db }) {
      db.exec(tables);
      for (const { id } of db.all<{ id: number }>('SELECT id FROM plays')) {
        db.insert('play_rules', { id, rules: JSON.stringify(startingRules) });
        for (const [detail, { odds }] of Object.entries(betKinds)) {
          const isRare = odds > 1000;
          db.insert('play_odds', {
            playId: id,
            detail,
            odds,
            quota: isRare ? 2000_00 : 20_000_00,
            isKick: isRare ? -2 : 0,
          });
        }
      }
    },
  },

  // A new bet takes the odds that its play has now.
  start({ db, events }) {
    events.on('bet', ({ playId, kind }) => {
      const odds = db.number('SELECT odds FROM play_odds WHERE playId = ? AND detail = ?', playId, kind);
      if (odds) db.execute('UPDATE bets SET odds = ? WHERE id = (SELECT max(id) FROM bets)', odds);
    });
  },

  routes: {
    'GET /api/play/play-list': ({ world }) =>
      world.db.all<{ id: number }>('SELECT id FROM play_rules').map(({ id }) => playOf(world, id)),
    'GET /api/play/play': ({ world, query }) => playOf(world, query.long('playid')),
    'GET /api/play/odds-list': ({ world, query }) =>
      world.db.all('SELECT * FROM play_odds WHERE playId = ?', query.long('playid')).map(presentOdds),

    'POST /api/play/set-play-bool'({ world, body }) {
      demand(Object.hasOwn(switches, body.string('type')), '类型不正确');
      return store(world, body.long('playId'), { [body.string('type')]: body.bool('value') });
    },

    'POST /api/play/set-string'({ world, body }) {
      demand(Object.hasOwn(stringTypes, body.string('type')), '类型不正确');
      return store(world, body.long('playId'), { [String(stringTypes[body.string('type')])]: body.string('value') });
    },

    'POST /api/play/updateing-play-info'({ world, body }) {
      const rules = Object.entries({ name: '', ...startingRules }).map(([name, model]) => [
        name,
        bound(body, name, model),
      ]);
      return store(world, body.long('id'), Object.fromEntries(rules));
    },

    'POST /api/play/updateing-play-odds-info'({ world, body }) {
      for (const item of body.items()) {
        const changes = { odds: item.odds('odds'), quota: item.cents('quota'), isKick: item.int('isKick') };
        demand(changes.odds >= 0 && changes.quota >= 0 && changes.isKick <= 1, '赔率或限额不正确');
        demand(world.db.update('play_odds', item.long('id'), changes), '赔率项不存在');
      }
      return true;
    },
  },
};
