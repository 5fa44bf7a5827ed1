import { listSystemItems, type SystemItem, type SystemUpdate, saveSystemItems } from '../../api/settings/system.ts';
import { InputError } from '../../domain/errors.ts';
import { isSecretName } from '../../domain/secrets.ts';
import { asFarAsRead, isUnreadable, readable, type Slot } from '../../domain/unreadable.ts';
import type { Field } from '../../engine/declare/fields.ts';
import { type Fields, fieldEntries } from '../../engine/declare/form.ts';
import { type AnyValues, defineEditor, plainText } from '../../engine/edit/editor.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { cellName, merged, rowChanges, rowValues } from './field-table.ts';
import { checkOrder } from './figures.ts';
import { generalFields, interfaceFields, limitFields, limitsType, returnModes, secretFields } from './system-fields.ts';

const declared = { ...generalFields, ...interfaceFields };

const isStatus = (input?: Field<unknown>) =>
  Array.isArray(input?.options) && typeof input.options[0]?.value === 'boolean';
const isMode = ({ key }: Slot<SystemItem>) => returnModes.some(({ value }) => value === key);
const isLimit = ({ type }: SystemItem) => type === limitsType;
const isSecret = (item: SystemItem) =>
  !(item.key in declared) &&
  !isLimit(item) &&
  [item.key, item.type].some((name) => isSecretName(name) || /key$/i.test(name));

const keysOf = (items: SystemItem[], test: (item: SystemItem) => boolean) => items.filter(test).map(({ key }) => key);

/** A setting can only be saved under its item's id, so one that the server lacks is left out. */
const offered = (fields: Fields<AnyValues>, items: SystemItem[]): Fields<AnyValues> =>
  Object.fromEntries(
    fieldEntries(fields).filter(([name]) =>
      items.some((item) => (name === 'returnMode' ? isMode(item) : item.key === name)),
    ),
  );

function limitsOf({ value, status }: SystemItem) {
  const [min, max] = value.split(/[,，]/).map((part) => part.trim());
  return { status, min, max };
}

function valuesOf(items: SystemItem[]): AnyValues {
  const modes = keysOf(items, (item) => isMode(item) && item.status === true);
  return {
    ...merged(
      items.map((item) =>
        isLimit(item)
          ? rowValues([item.key], limitsOf(item))
          : { [item.key]: isStatus(declared[item.key]) ? item.status : item.value },
      ),
    ),
    returnMode: modes.length === 1 ? modes[0] : undefined,
  };
}

function updateOf(item: SystemItem, changes: AnyValues): SystemUpdate {
  if (isLimit(item)) {
    const own = rowChanges([item.key], changes);
    const { min, max } = { ...limitsOf(item), ...own };
    const value = 'min' in own || 'max' in own ? `${plainText(min || 0)},${plainText(max || 0)}` : undefined;
    return { item, value, status: own.status as boolean | undefined };
  }
  const given = changes[item.key];
  if (typeof given === 'boolean') return { item, status: given };
  const status = isMode(item) && changes.returnMode ? changes.returnMode === item.key : undefined;
  return { item, status, value: given === undefined ? undefined : plainText(given) };
}

/** The return modes are set together, so one that may be unreadable puts them all out of reach. */
function usable(slots: Slot<SystemItem>[]): SystemItem[] {
  const lacksMode = slots.some((slot) => isUnreadable(slot) && (slot.key === null || isMode(slot)));
  return readable(slots).filter((item) => !(lacksMode && isMode(item)));
}

const editorOf = (title: Phrase, of: (items: SystemItem[]) => Fields<AnyValues>) =>
  defineEditor<Slot<SystemItem>[], AnyValues>({
    action: 'system.set',
    title,
    read: ({ api }) => asFarAsRead(listSystemItems(api)),
    fields: { of: (slots) => of(usable(slots)) },
    wholeFields: { of: (slots) => everything(usable(slots)) },
    values: (slots) => valuesOf(usable(slots)),
    check(values, changes) {
      for (const [key = ''] of Object.keys(changes).map((name) => name.split('/'))) {
        checkOrder(values, changes, cellName(key, 'min'), cellName(key, 'max'));
      }
      if (changes.returnMode === 'return_all_when_cashout_gt' && !values.return_all_when_cashout_gt) {
        throw new InputError(t('请先填写全回门槛', 'Set the return threshold too'), 'returnMode');
      }
    },
    save: ({ api }, items, changes) =>
      saveSystemItems(
        api,
        readable(items)
          .map((item) => updateOf(item, changes))
          // Asterisks would take the place of the secret that they stand for.
          .filter(({ item, value }) => value !== undefined || !(isSecret(item) && item.value.includes('***'))),
      ),
    messages: { failed: t('保存失败!', 'Saving failed!') },
  });

const limits = (items: SystemItem[]) => limitFields(keysOf(items, isLimit));
const general = (items: SystemItem[]) => ({ ...offered(generalFields, items), ...limits(items) });
const interfaces = (items: SystemItem[]) => ({
  ...offered(interfaceFields, items),
  ...secretFields(keysOf(items, isSecret)),
});

const everything = (items: SystemItem[]): Fields<AnyValues> => ({ ...general(items), ...interfaces(items) });

export const generalEditor = editorOf(t('一般设置', 'General settings'), general);
export const interfaceEditor = editorOf(t('接口设置', 'Interfaces'), interfaces);
export const withdrawalLimitsEditor = editorOf(t('下分限额', 'Withdrawal limits'), limits);
export const systemEditor = editorOf(t('系统设置', 'System settings'), everything);

/** Every field that does not depend on the server's own items. */
export const systemFields: Fields<AnyValues> = { ...generalFields, ...limitFields(), ...interfaceFields };
