import { wallTime } from '../../domain/time.ts';
import type { Pairings } from './pairings.ts';

/** What we assume about the server where its description is silent. The record or a profile can change each. */
export interface Dialect {
  manageHub: string;
  chatHub: string;
  legacyPrefix: string;
  queryDates: 'beijing' | 'utc';
  /** The `inorout` path value that lists top-ups. */
  topUpInOrOut: boolean;
  muteType: number;
  banType: number;
  /** The state filter that means "all"; null leaves it out. */
  allStates: number | null;
  /** `paramtype` for a search by id, nickname, phone, QQ, registration IP and last login IP. */
  userSearchTypes: readonly number[];
  /** Null means the server's own URL. */
  imageBase: string | null;
  robotSettingsPrefix: string;
  robotSettingsList: string;
  pairings: Pairings;
}

export const defaultDialect: Dialect = {
  manageHub: '/managehub',
  chatHub: '/chathub',
  legacyPrefix: '/api/',
  queryDates: 'beijing',
  topUpInOrOut: true,
  muteType: 1,
  banType: 2,
  allStates: null,
  userSearchTypes: [1, 2, 3, 4, 5, 6],
  imageBase: null,
  robotSettingsPrefix: '/api/agent-set/',
  robotSettingsList: 'robot',
  pairings: {},
};

export const queryDate = (dialect: Dialect, instant: Date): string =>
  dialect.queryDates === 'utc' ? `${instant.toISOString().slice(0, 19)}Z` : wallTime(instant);

export const inOrOut = (dialect: Dialect, kind: 'up' | 'down'): boolean => (kind === 'up') === dialect.topUpInOrOut;
