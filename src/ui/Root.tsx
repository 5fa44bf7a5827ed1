import type { ReactNode } from 'react';
import { type Language, sayIn, t } from '../text/phrase.ts';
import { SayContext, TerminalContext, useEmitted, WithRoom } from './context.tsx';
import { KeyPump, KeyScope } from './keys.tsx';
import { Paragraph } from './Line.tsx';
import { Shown } from './Panel.tsx';
import type { Terminal } from './terminal/terminal.ts';

const smallest = { columns: 60, rows: 18 };
const speakers = { zh: sayIn('zh'), en: sayIn('en') };

/** What every component needs around it: the terminal, the language and the size. */
export function Root({
  terminal,
  language,
  children,
}: {
  terminal: Terminal;
  language: Language;
  children: ReactNode;
}) {
  const { columns, rows } = useEmitted(terminal, 'resize', () => terminal.size);
  const fits = columns >= smallest.columns && rows >= smallest.rows;
  const needed = `${smallest.columns}×${smallest.rows}`;
  return (
    <TerminalContext value={terminal}>
      <SayContext value={speakers[language]}>
        <WithRoom width={Math.max(columns, smallest.columns)} height={Math.max(rows, smallest.rows)}>
          <Shown when={fits}>
            <KeyScope active={fits}>{children}</KeyScope>
          </Shown>
        </WithRoom>
        {!fits && (
          <WithRoom width={columns}>
            <Paragraph
              text={t(
                `窗口太小（${columns}×${rows}），至少需要 ${needed}`,
                `The window is too small (${columns}×${rows}); it needs ${needed}`,
              )}
            />
          </WithRoom>
        )}
        <KeyPump />
      </SayContext>
    </TerminalContext>
  );
}
