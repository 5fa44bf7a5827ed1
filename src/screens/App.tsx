import { useState } from 'react';
import type { ConsoleRequest } from '../engine/console-request.ts';
import type { Session } from '../engine/session.ts';
import { KeyScope } from '../ui/keys.tsx';
import { Shown } from '../ui/Panel.tsx';
import { Root } from '../ui/Root.tsx';
import type { Terminal } from '../ui/terminal/terminal.ts';
import { SessionContext, useStore } from './kit/session.ts';
import { Shell } from './shell/Shell.tsx';
import { SignIn } from './team/SignIn.tsx';
import { Welcome } from './team/Welcome.tsx';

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
