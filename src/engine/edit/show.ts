import { masked } from '../../domain/secrets.ts';
import { type Say, t } from '../../text/phrase.ts';
import { columnsOf } from '../declare/columns.ts';
import { fieldEntries, fullLabel } from '../declare/form.ts';
import type { Snapshot } from './editor.ts';

interface Setting {
  key: string;
  value: string;
  label: string;
}

const column = columnsOf<Setting>();

export const settingColumns = [
  column.id('key', t('键', 'Key')),
  column.text('value', t('值', 'Value'), { rank: 9 }),
  column.text('label', t('说明', 'Meaning'), { only: 'screen', rank: 3 }),
];

/** A record's fields as rows, each value as it would be typed. Secrets are masked. */
export function settingRows({ fields, texts }: Snapshot, say: Say): Setting[] {
  return fieldEntries(fields).map(([name, input]) => ({
    key: input.path?.join('.') ?? name,
    value: (input.kind === 'secret' && texts[name] ? masked : texts[name]) ?? '',
    label: say(fullLabel(input)),
  }));
}
