import { Box } from 'ink';
import { type ReactNode, useState } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Session, SessionOptions } from '../../engine/session.ts';
import { connectForm, demoHint, sessionAt, signInForm } from '../../operations/team/sign-in.ts';
import { joined, type Phrase, t } from '../../text/phrase.ts';
import { useRoom, useTerminal } from '../../ui/context.tsx';
import { chromeRows, Frame } from '../../ui/Frame.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line, Paragraph } from '../../ui/Line.tsx';
import { Area } from '../../ui/Panel.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { DeclaredForm } from '../kit/forms.tsx';
import { useSession } from '../kit/session.ts';

const topMargin = 2;

function FrontDoor({ note, children }: { note: Phrase; children: ReactNode }) {
  const terminal = useTerminal();
  const { width, height } = useRoom();
  useKeys([{ keys: ['ctrl+c'], label: t('退出', 'Quit'), hint: true, onPress: () => terminal.emit('quit') }], {
    priority: 'shell',
  });
  return (
    <Frame
      header={
        <Line pieces={[{ text: ' lotdesk ', tone: 'selected' }]} right={[{ text: '© lotdesk ', tone: 'muted' }]} />
      }
    >
      <Box justifyContent="center" paddingTop={topMargin}>
        <Area width={Math.min(width, 64)} height={height - chromeRows - topMargin}>
          <Line pieces={[{ text: t('欢迎使用 lotdesk 后台', 'Welcome to lotdesk'), tone: 'strong' }]} />
          <Paragraph text={note} maxLines={2} />
          <Line />
          {children}
        </Area>
      </Box>
    </Frame>
  );
}

const signInLabels = { submitLabel: t('登录', 'Sign in'), busyLabel: t('登录中…', 'Signing in…') };

export function SignIn({ lapsed }: { lapsed: boolean }) {
  const session = useSession();
  const { url, username } = session.profile;
  const note = lapsed
    ? t(
        `登录已失效。重新登录后回到刚才的位置。\n${url}`,
        `The sign-in has lapsed. Sign in to go on where you were.\n${url}`,
      )
    : joined([`${session.name} · ${url}`, demoHint(session)], '\n');
  return (
    <FrontDoor note={note}>
      <DeclaredForm
        form={signInForm}
        initial={{ loginName: username }}
        initialFocus={username ? 1 : 0}
        now={() => session.now()}
        onSubmit={(credentials) => session.signIn(credentials)}
        {...signInLabels}
      />
    </FrontDoor>
  );
}

interface WelcomeProps {
  profileName: string;
  options: SessionOptions;
  openDemo(): Promise<Session>;
  adopt(session: Session): Session;
  onSession(session: Session): void;
}

const choices = [
  { value: 'connect', label: connectForm.title },
  { value: 'demo', label: t('试用沙盒（虚构数据）', 'Try the sandbox (invented data)') },
];

/** The first run: there is no profile yet. */
export function Welcome({ profileName, options, openDemo, adopt, onSession }: WelcomeProps) {
  const terminal = useTerminal();
  const [step, setStep] = useState<string>();
  const [failure, setFailure] = useState<Phrase>();
  const choose = (choice?: string) => {
    if (!choice) terminal.emit('quit');
    setStep(choice);
    if (choice !== 'demo') return;
    openDemo().then(onSession, (error) => {
      setFailure(explain(error));
      setStep(undefined);
    });
  };
  const note =
    step === 'demo'
      ? t('正在启动沙盒…', 'Starting the sandbox…')
      : (failure ?? t('还没有配置服务器。', 'No server is set up yet.'));
  return (
    <FrontDoor note={note}>
      {step === undefined && <Picker title={t('开始', 'Start')} choices={choices} onPick={choose} />}
      {step === 'connect' && (
        <DeclaredForm
          form={connectForm}
          now={() => new Date()}
          onCancel={() => setStep(undefined)}
          onSubmit={async ({ url, ...credentials }) => {
            const session = adopt(sessionAt(profileName, url, false, options));
            await session.signIn(credentials);
            onSession(session);
          }}
          {...signInLabels}
        />
      )}
    </FrontDoor>
  );
}
