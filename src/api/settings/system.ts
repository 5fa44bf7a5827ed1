import type { Client } from '../http/client.ts';
import { accepted, typedLike } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const systemItem = wire.editableRow({
  id: wire.id,
  key: wire.text,
  type: wire.text,
  value: wire.text,
  status: wire.maybe(wire.flag),
});

export type SystemItem = wire.Parsed<typeof systemItem>;

export const listSystemItems = (client: Client) =>
  client.get('/api/agent-set/system', wire.listOf(systemItem, ['key', 'type', 'value']));

export interface SystemUpdate {
  item: SystemItem;
  value?: string;
  status?: boolean;
}

/** The half of an item that is not given goes back as it came. */
export function saveSystemItems(client: Client, updates: readonly SystemUpdate[]) {
  const body = updates.map(({ item, value, status }) => {
    const stored = (name: string) => wire.fieldOf(item.wire, name);
    return {
      id: stored('id'),
      value: value ?? stored('value'),
      status: status === undefined ? stored('status') : typedLike(stored('status'), status),
    };
  });
  return client.post('/api/agent-set/updateing-system-set', accepted, { body });
}
