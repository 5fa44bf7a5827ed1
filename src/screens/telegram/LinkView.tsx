import type { Draft } from '../../engine/declare/fields.ts';
import type { Form } from '../../engine/declare/form.ts';
import { imageLink } from '../../engine/images.ts';
import type { Plan } from '../../engine/write/plan.ts';
import { linkStatus } from '../../hub/telegram.ts';
import { pendingWatch } from '../../operations/money/pending.ts';
import { linkFacts, linkWatch } from '../../operations/telegram/link-status.ts';
import {
  beginPlan,
  codeForm,
  codePlan,
  linkFields,
  needsCode,
  registerLabel,
  signInLabel,
  unlinkLabel,
  unlinkPlan,
} from '../../operations/telegram/link-steps.ts';
import { type Phrase, t } from '../../text/phrase.ts';
import { fit } from '../../text/width.ts';
import { useSay } from '../../ui/context.tsx';
import { useKeys } from '../../ui/keys.tsx';
import { Line } from '../../ui/Line.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { useToasts } from '../../ui/toast.tsx';
import { useFormDialog } from '../kit/forms.tsx';
import { useSession, useStore } from '../kit/session.ts';
import { useWrite } from '../kit/write/use-write.tsx';

export const linkTitle = t('Telegram登录', 'Telegram link');

const labelWidth = 9;

export function LinkView() {
  const session = useSession();
  const say = useSay();
  const write = useWrite();
  const toasts = useToasts();
  const openForm = useFormDialog();
  const watch = linkWatch(session);
  const link = useStore(watch.link);
  const robot = useStore(watch.robot);
  const connected = useStore(pendingWatch(session).connected);

  /** When a step leaves a code to be entered, the form for it opens next. */
  async function ask<Values>(form: Form<Values>, plan: (values: Values) => Plan, initial: Draft = {}): Promise<void> {
    let sent = false;
    const onSubmit = async (values: Values) => {
      await write.attempt(() => plan(values), { unasked: true });
      sent = true;
    };
    await openForm({ form, initial, onSubmit });
    if (!sent || !needsCode(watch.link.get().status)) return;
    toasts.dismiss();
    await askCode();
  }
  const askCode = () => ask(codeForm(watch.link.get().status), ({ code }) => codePlan(session, code));
  const begin = (registers: boolean) => () =>
    ask(
      { title: registers ? registerLabel : signInLabel, fields: linkFields },
      (credentials) => beginPlan(session, registers, credentials),
      { appid: link.appid, phone: link.phone || '+86' },
    );

  const isLinked = link.status === linkStatus.linked;
  const key = (name: string, label: Phrase, onPress: () => unknown) => ({
    keys: [name],
    label,
    hint: true,
    disabled: write.disabled,
    onPress,
  });
  useKeys([
    needsCode(link.status) && key('enter', t('输入验证码', 'Enter the code'), askCode),
    !isLinked && key('l', signInLabel, begin(false)),
    !isLinked && key('n', registerLabel, begin(true)),
    link.status !== linkStatus.none && key('x', unlinkLabel, () => write.perform(() => unlinkPlan(session))),
  ]);

  const photo = isLinked && link.account?.tgPhoto;
  const isStale = !connected || link.pushes === 0;
  return (
    <Panel
      title={[{ text: linkTitle, tone: 'strong' }]}
      corner={isStale ? [{ text: t('上次已知的状态', 'as last known'), tone: 'warn' }] : []}
    >
      {linkFacts(link, robot).map(([label, value]) => (
        <Line key={say(label)} pieces={[{ text: fit(say(label), labelWidth), tone: 'muted' }, value]} />
      ))}
      {photo && (
        <Line
          pieces={[
            { text: fit(say(t('头像', 'Photo')), labelWidth), tone: 'muted' },
            { text: photo, link: imageLink(session, photo) },
          ]}
        />
      )}
    </Panel>
  );
}
