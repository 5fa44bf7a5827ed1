import type { Command } from 'commander';

import type { Context } from './context.ts';

/** Gives a top-level command its arguments, flags and subcommands. */
export type Define = (command: Command, context: Context) => void;
