import { typedLike, withTypedChanges } from '../../api/http/saving.ts';
import { fieldOf, type Wire, withChanges } from '../../api/http/wire.ts';
import { listRobotSettings, type RobotSetting, saveRobotSettings } from '../../api/settings/robots.ts';
import { InputError } from '../../domain/errors.ts';
import { isObject, parseJson, stringifyJson } from '../../domain/json.ts';
import { normalizeTyped } from '../../domain/typed.ts';
import { asFarAsRead, isUnreadable, readable, type Slot } from '../../domain/unreadable.ts';
import { type Field, field } from '../../engine/declare/fields.ts';
import { type Fields, fieldEntries, section } from '../../engine/declare/form.ts';
import { option } from '../../engine/declare/options.ts';
import { type AnyValues, defineEditor } from '../../engine/edit/editor.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { cellName, merged, rowChanges, rowFields, rowValues } from './field-table.ts';
import { amount, checkOrder, count, percent } from './figures.ts';

export const robotLevels = [
  option(1, 'high', t('高级', 'high')),
  option(2, 'medium', t('中级', 'medium')),
  option(3, 'low', t('低级', 'low')),
];

const timeOfDay = (label: Phrase): Field<string> => ({
  label,
  kind: 'text',
  hint: t('北京时间，如 08:30', 'Beijing time, as 08:30'),
  parse(typed) {
    const time = normalizeTyped(typed).replace(/^\d:/, '0$&');
    if (/^(([01]\d|2[0-3])(:[0-5]\d){1,2}|24:00)$/.test(time)) return time;
    throw new InputError(t(`时间应如 08:30：${typed}`, `Not a time such as 08:30: ${typed}`));
  },
});

const segments = ['frequency_1', 'frequency_2', 'frequency_3'];
const levels = ['h', 'm', 's'];

const segmentCells = {
  start: timeOfDay(t('开始', 'From')),
  end: timeOfDay(t('结束', 'To')),
  secend: field.whole(t('间隔秒', 'Seconds')),
  min: count(t('最少', 'Least')),
  max: count(t('最多', 'Most')),
};

function levelFields(level: string, index: number): Fields<AnyValues> {
  const name = robotLevels[index]?.label;
  const of = (label: Phrase) => joined([name, label], t('', ': '));
  return section(joined([t('等级：', 'Level: '), name], ''), {
    [`online_${level}`]: percent(of(t('在线比例', 'online'))),
    [`${level}_balance_min`]: amount(of(t('余额下限', 'lowest balance'))),
    [`${level}_balance_max`]: amount(of(t('余额上限', 'highest balance'))),
    [`${level}_changebalance_up`]: amount(of(t('上分额度', 'top-up amount'))),
    [`${level}_changebalance_down`]: amount(of(t('下分额度', 'withdrawal amount'))),
    [`${level}_buys`]: field.text(of(t('投注内容', 'bets')), { maxLength: 5000 }),
    [`${level}_buys_rev`]: field.text(of(t('反向投注内容', 'reverse bets')), { maxLength: 5000 }),
  });
}

export const robotSettingFields: Fields<AnyValues> = {
  ...section(t('全局配置', 'For all robots'), {
    openStatus: field.switch(t('机器人开关', 'Robots')),
    sleep_times_min: field.whole(t('休眠次数下限', 'Fewest rests')),
    sleep_times_max: field.whole(t('休眠次数上限', 'Most rests')),
    play_timeout: field.whole(t('投注超时', 'Bet timeout'), { unit: t('秒', 's') }),
  }),
  ...section(
    t('分时段频率', 'Frequency by time of day'),
    merged(
      segments.map((key, index) => rowFields(t(`时段 ${index + 1}`, `Segment ${index + 1}`), [key], segmentCells)),
    ),
  ),
  ...merged(levels.map(levelFields)),
};

/** A segment's value is JSON text. One that is not reads as unset. */
function segmentOf(setting: RobotSetting | undefined): Wire {
  try {
    const segment = parseJson(setting?.value ?? '');
    return isObject(segment) ? segment : {};
  } catch {
    return {};
  }
}

function newValue(key: string, stored: RobotSetting | undefined, changes: AnyValues): unknown {
  if (!segments.includes(key))
    return key in changes ? typedLike(fieldOf(stored?.wire, 'value') ?? '', changes[key]) : undefined;
  const own = rowChanges([key], changes);
  return Object.keys(own).length > 0 ? stringifyJson(withTypedChanges(segmentOf(stored), own)) : undefined;
}

const keyOf = (name: string) => name.replace(/\/.*/, '');

/** A setting that the server lacks is added on a save, so one that may be an unreadable row is not offered. */
function offered(slots: Slot<RobotSetting>[]): Fields<AnyValues> {
  const mayBeUnreadable = (key: string) =>
    !readable(slots).some((setting) => setting.key === key) &&
    slots.some((slot) => isUnreadable(slot) && (slot.key ?? key) === key);
  return Object.fromEntries(fieldEntries(robotSettingFields).filter(([name]) => !mayBeUnreadable(keyOf(name))));
}

export const robotSettingsEditor = defineEditor<Slot<RobotSetting>[], AnyValues>({
  action: 'robots.configure',
  title: t('机器人配置（平台机器人）', 'Robot settings (house-run)'),
  read: ({ api }) => asFarAsRead(listRobotSettings(api)),
  fields: { of: offered },
  values: (settings) =>
    merged(
      readable(settings).map((setting) =>
        segments.includes(setting.key)
          ? rowValues([setting.key], segmentOf(setting))
          : { [setting.key]: setting.value },
      ),
    ),
  check(values, changes) {
    for (const pair of ['sleep_times', ...levels.map((level) => `${level}_balance`)])
      checkOrder(values, changes, `${pair}_min`, `${pair}_max`);
    for (const key of segments) checkOrder(values, changes, cellName(key, 'min'), cellName(key, 'max'));
  },
  save({ api }, settings, changes) {
    const keys = new Set([...readable(settings).map(({ key }) => key), ...Object.keys(changes).map(keyOf)]);
    const pairs = [...keys].map((key) => {
      const stored = readable(settings).find((setting) => setting.key === key);
      const value = newValue(key, stored, changes);
      return withChanges(stored?.wire ?? { key }, value === undefined ? {} : { value });
    });
    return saveRobotSettings(api, pairs);
  },
});
