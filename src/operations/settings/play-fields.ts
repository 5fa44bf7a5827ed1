import { field } from '../../engine/declare/fields.ts';
import { type Fields, inRow, section, shownWhen } from '../../engine/declare/form.ts';
import { option } from '../../engine/declare/options.ts';
import type { AnyValues } from '../../engine/edit/editor.ts';
import { nameRequired } from '../../engine/messages.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { merged } from './field-table.ts';
import { amount, count, odds, percent } from './figures.ts';

export const playName = { name: field.text(t('玩法名称', 'Name'), { required: nameRequired, maxLength: 50 }) };

export const playSwitches = section(t('开关（立即生效）', 'Switches (saved at once)'), {
  isOpenTW28: field.switch(t('台湾28', 'Taiwan 28')),
  isOpenJND28: field.switch(t('加拿大28', 'Canada 28')),
  isOpenELG28: field.switch(t('俄勒冈28', 'Oregon 28')),
  isRebate: field.switch(t('回红', 'Rebates')),
});

export const playNotes = section(t('说明', 'Notes'), {
  oddsRemark: field.rich(t('赔率说明', 'Odds note')),
  activityRemark: field.rich(t('活动说明', 'Activity note')),
  rebateRemark: field.rich(t('回红说明', 'Rebate note')),
});

export const oddsCells = {
  odds: odds(t('赔率', 'Odds'), { places: 3 }),
  quota: amount(t('限额', 'Quota')),
  isKick: field.switch(t('踢出', 'Kick'), { flag: 'kick' }),
};

const multiples = (bet: string, label: Phrase) =>
  inRow(label, {
    [`recovery_Multiples_${bet}`]: odds(t('倍数', 'Multiple'), { places: 3 }),
    [`recovery_Multiples_${bet}_BeyondIgnore`]: odds(t('超额后倍数', 'Over threshold'), { places: 3 }),
  });

const rounds = count(t('投注期数', 'Rounds'));

const tiers = (type: string, label: Phrase, cells: (tier: number) => Fields<AnyValues>) =>
  shownWhen(
    (draft) => draft.rebate_Type === type,
    merged([1, 2, 3, 4, 5].map((tier) => inRow(joined([label, String(tier)]), cells(tier)))),
  );

/** What is saved with the play object. */
export const playRules: Fields<AnyValues> = {
  ...section(t('投注限额', 'Bet limits'), {
    quota: amount(t('单期总限额', 'Quota for a round')),
    isBackpressure: field.switch(t('反压', 'Opposing bets')),
    isShun_8901: field.switch(t('890、901 算顺子', '890, 901 are straights')),
    max_Minimum: field.whole(t('极小：0 至', 'Extreme small: 0 to'), { max: 27 }),
    min_Maximum: field.whole(t('极大：自此至 27', 'Extreme large: from'), { max: 27 }),
  }),
  ...section(t('回本规则', 'Break-even rule'), {
    recovery_Type: field.choice(t('计算方式', 'Counted on'), [
      option(1, 'single', t('单注', 'a single bet')),
      option(0, 'total', t('总注', 'the total')),
    ]),
    recovery_BeyondIgnoreBalance: amount(t('超额起点', 'Threshold amount')),
    ...multiples('SmallOrOdd', t('小或单', 'Small or odd')),
    ...multiples('SmallAndOdd', t('小单', 'Small and odd')),
    ...multiples('BigOrDouble', t('大或双', 'Big or even')),
    ...multiples('BigAndDouble', t('大双', 'Big and even')),
    isRecovery_SingleOrCombination_Open_Dui_Shun_Bao: field.switch(
      t('开对子、顺子、豹子回本', 'On pair, straight, triple'),
    ),
    isRecovery_SingleOrCombination_Open_0_Or_9: field.switch(t('开 0 或 9 回本', 'On a 0 or a 9')),
  }),
  ...section(t('回红规则', 'Rebate rule'), {
    rebate_Type: field.choice(t('回红类型', 'Rebate type'), [
      option(1, 'loss', t('输赢回红', "on the player's loss")),
      option(2, 'turnover', t('流水回红', 'on turnover')),
    ]),
    isUnified_Rebate: field.switch(t('统一回红', 'Unified rebate')),
    ...tiers('loss', t('输赢档', 'Loss tier'), (tier) => ({
      [`rebate_${tier}_CombinationScale`]: percent(t('组合占比', 'Combos')),
      [`rebate_${tier}_BetQiShu`]: rounds,
      [`rebate_${tier}_LoseBalance`]: amount(t('玩家亏损金额', 'Player lost')),
      [`rebate_${tier}_Scale`]: percent(t('回红', 'Rebate')),
    })),
    ...tiers('turnover', t('流水档', 'Turnover tier'), (tier) => ({
      [`backwater_${tier}_BetQiShu`]: rounds,
      [`backwater_${tier}_Water`]: amount(t('流水金额', 'Turnover')),
      [`backwater_${tier}_Scale`]: percent(t('回红', 'Rebate')),
    })),
  }),
};

/** Every field that does not depend on the play's own odds. */
export const playFields: Fields<AnyValues> = { ...playName, ...playSwitches, ...playNotes, ...playRules };
