import type { PageRequest } from '../../domain/paging.ts';
import type { Client } from '../http/client.ts';
import { accepted } from '../http/saving.ts';
import * as wire from '../http/wire.ts';

const robot = wire.row({
  id: wire.id,
  head: wire.text,
  name: wire.text,
  robotLevel: wire.maybe(wire.number),
  balance: wire.maybe(wire.money),
  state: wire.offUnlessSet,
});

const robotSetting = wire.editableRow({ key: wire.text, value: wire.text });

export type Robot = wire.Parsed<typeof robot>;
export type RobotSetting = wire.Parsed<typeof robotSetting>;

export interface RobotQuery {
  /** -1 is all. */
  status: number;
  /** 0 is all. */
  level: number;
  name: string;
  field: string;
  order: string;
}

const robotPage = wire.unwrapped(wire.paged(robot, { listName: 'items', totalName: 'total', essential: ['name'] }));

export const listRobots = (client: Client, query: RobotQuery, { index, size }: PageRequest) =>
  client.search('/api/robot/robot-page-by-admin', robotPage, { body: { page: index, pageSize: size, ...query } });

/** Both the name and the state always go: one that is left out would bind as empty or off. */
export const saveRobot = (client: Client, { id, name, state }: Robot) =>
  client.post('/api/robot/set-robot-info-by-admin', accepted, { query: { id, name, state: Number(state) } });

export const initialiseRobots = (client: Client) => client.post('/api/robot/init-robot-info-by-admin', accepted);

export const listRobotSettings = (client: Client) =>
  client.get(
    client.dialect.robotSettingsPrefix + client.dialect.robotSettingsList,
    wire.listOf(robotSetting, ['key', 'value']),
  );

export const saveRobotSettings = (client: Client, pairs: readonly wire.Wire[]) =>
  client.post(`${client.dialect.robotSettingsPrefix}updateing-robot-set`, accepted, { body: pairs });
