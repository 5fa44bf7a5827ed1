import { useState } from 'react';
import { explain } from '../../domain/errors.ts';
import type { Session, SessionOptions } from '../../engine/session.ts';
import { connectForm, sessionAt } from '../../operations/team/sign-in.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { useTerminal } from '../../ui/context.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { DeclaredForm } from '../kit/forms.tsx';
import { FrontDoor, signInLabels } from './SignIn.tsx';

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
