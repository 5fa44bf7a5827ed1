// Untidy ways in which real servers write the same reply.
import { LosslessNumber } from 'lossless-json';
import { beijingOffset, type Habit } from '../world/world.ts';

type Rewrite = (value: unknown, key: string, row: Record<string, unknown>) => unknown;

const isTime = (value: unknown): value is string =>
  typeof value === 'string' && /^\d{4}-\d\d-\d\dT[\d:]{8}$/.test(value);

const rewrites: Record<Habit, Rewrite> = {
  slashedTimes: (value) => (isTime(value) ? value.replace(/-0?/g, '/').replace(/T0?/, ' ') : value),
  epochTimes: (value) => (isTime(value) ? `/Date(${Date.parse(`${value}Z`) - beijingOffset}+0800)/` : value),
  nullLists(value, key) {
    const isEmptyPage = key === 'data' && (value as { rows?: unknown } | null)?.rows === 0;
    return isEmptyPage || (Array.isArray(value) && value.length === 0) ? null : value;
  },
  nullSwitches: (value, key) => (value === false && /state$/i.test(key) ? null : value),
  unknownAccountStates: (value, key, row) =>
    key === 'state' && ('qrName' in row || 'phoneNo' in row) ? 'Frozen' : value,
  capitalWait: (value) => (value === 'wait' ? 'Wait' : value),
  textCodes: (value, key) => (key === 'code' ? String(value) : value),
  unsignedChanges: (value, key) => (/^(changeBalance|DBalance)$/.test(key) ? Math.abs(Number(value)) : value),
  noIsFirst: (value, key) => (key === 'isFirst' ? undefined : value),
  noSupportIds: (value, key, row) => (key === 'id' && ('reply' in row || 'description' in row) ? undefined : value),
};

export function withHabits(habits: readonly Habit[], value: unknown): unknown {
  if (habits.length === 0 || typeof value !== 'object' || value === null || value instanceof LosslessNumber)
    return value;
  if (Array.isArray(value)) return value.map((item) => withHabits(habits, item));
  const row = value as Record<string, unknown>;
  return Object.fromEntries(
    Object.entries(row).map(([key, item]) => [
      key,
      habits.reduce((cell, habit) => rewrites[habit](cell, key, row), withHabits(habits, item)),
    ]),
  );
}
