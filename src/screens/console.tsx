import { setTimeout as sleep } from 'node:timers/promises';
import chalk from 'chalk';
import { render } from 'ink';
import { useState } from 'react';
import type { ConsoleRequest } from '../engine/console-request.ts';
import type { Session } from '../engine/session.ts';
import { KeyScope } from '../ui/keys.tsx';
import { Shown } from '../ui/Panel.tsx';
import { Root } from '../ui/Root.tsx';
import { appearanceOf } from '../ui/terminal/appearance.ts';
import { layoutEngineLoaded } from '../ui/terminal/layout-engine.ts';
import { Terminal } from '../ui/terminal/terminal.ts';
import { SessionContext, useStore } from './kit/session.ts';
import { routeNamed } from './routes.ts';
import { Shell } from './shell/Shell.tsx';
import { SignIn, Welcome } from './team/SignIn.tsx';

/** When the sign-in lapses the shell stays mounted, out of sight, so that nothing typed is lost. */
function SignedIn({ session, setup }: { session: Session; setup: ConsoleRequest }) {
  const signedIn = useStore(session.operator) !== undefined;
  const [hasShell, setHasShell] = useState(signedIn);
  if (signedIn && !hasShell) setHasShell(true);
  const signOut = () => {
    session.signOut();
    setHasShell(false);
  };
  return (
    <SessionContext value={session}>
      {hasShell && (
        <Shown when={signedIn}>
          <KeyScope active={signedIn}>
            <Shell route={setup.route ?? 'Home'} uid={setup.uid} onSignOut={signOut} />
          </KeyScope>
        </Shown>
      )}
      {!signedIn && <SignIn lapsed={hasShell} />}
    </SessionContext>
  );
}

export function App({ terminal, setup }: { terminal: Terminal; setup: ConsoleRequest }) {
  const [session, setSession] = useState(setup.session);
  return (
    <Root terminal={terminal} language={setup.language}>
      {session ? <SignedIn session={session} setup={setup} /> : <Welcome {...setup} onSession={setSession} />}
    </Root>
  );
}

const endSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Stops the whole job, npm included, as the shell expects of Ctrl-Z. Without a shell above us it does nothing. */
async function suspend(): Promise<void> {
  process.kill(0, 'SIGTSTP');
  await sleep(50);
}

/** Runs the console on this process's terminal until the operator quits, and leaves the terminal as it was. */
export async function showConsole(setup: ConsoleRequest): Promise<void> {
  if (setup.route) routeNamed(setup.route);
  await layoutEngineLoaded();
  // Styles are always produced; the terminal layer drops the colours when they are not wanted.
  chalk.level = 1;
  const terminal = new Terminal(process.stdin, process.stdout, appearanceOf(process.env));
  const quit = new Promise((resolve) => terminal.once('quit', resolve));
  // While an editor has the terminal, Ctrl-C is the editor's.
  for (const signal of endSignals)
    process.on(signal, () => (signal === 'SIGINT' && terminal.isLent) || terminal.emit('quit'));
  if (process.platform !== 'win32') terminal.on('suspend', () => terminal.lend(suspend));
  process.on('SIGCONT', () => {
    terminal.retake();
    // A stopped job is not told when the window changes.
    process.kill(process.pid, 'SIGWINCH');
  });
  process.on('unhandledRejection', (error) => terminal.keyboard.emit('failure', error));
  process.on('exit', terminal.close).prependListener('uncaughtExceptionMonitor', terminal.close);

  terminal.open();
  const ink = render(<App terminal={terminal} setup={setup} />, {
    stdout: terminal.frames as NodeJS.WriteStream,
    stdin: terminal.widgetInput as unknown as NodeJS.ReadStream,
    // Makes Ink hand over each whole frame, unthrottled.
    debug: true,
    exitOnCtrlC: false,
    patchConsole: false,
  });
  try {
    await Promise.race([quit, ink.waitUntilExit()]);
  } finally {
    terminal.close();
    ink.unmount();
  }
}
