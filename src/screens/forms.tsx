import { explain } from '../domain/errors.ts';
import type { Draft } from '../operations/declare/fields.ts';
import {
  type Form as Declaration,
  FormError,
  fieldEntries,
  formFailed,
  initialDraft,
  parseForm,
} from '../operations/declare/form.ts';
import { fixedOptionsOnly, loadOptions, type OptionsOf } from '../operations/declare/options.ts';
import { Declined } from '../operations/write/run.ts';
import { t } from '../text/phrase.ts';
import { useTerminal } from '../ui/context.tsx';
import { useDialogs } from '../ui/dialogs.tsx';
import { type Complaint, Form, type FormProps } from '../ui/form/Form.tsx';
import { useSession } from './session.ts';

interface DeclaredFormProps<Values> extends Omit<FormProps, 'title' | 'fields' | 'initial' | 'onSubmit'> {
  form: Declaration<Values>;
  initial?: Draft | undefined;
  optionsOf?: OptionsOf;
  now(): Date;
  /** If it fails, the form shows why and keeps its text. */
  onSubmit(values: Values, draft: Draft): unknown;
}

function complaintAbout(error: unknown): Complaint {
  if (error instanceof FormError) return { message: formFailed, byField: error.byField };
  return error instanceof Declined ? {} : { message: explain(error) };
}

export function DeclaredForm<Values>({
  form,
  initial,
  optionsOf = fixedOptionsOnly,
  now,
  onSubmit,
  ...rest
}: DeclaredFormProps<Values>) {
  const fields = fieldEntries(form.fields).map(([name, field]) => {
    const options = field.options && optionsOf(field.options);
    const needsAll = field.kind === 'choice' && field.optional && !options?.some((option) => option.name === '');
    return {
      ...field,
      name,
      options: needsAll ? [{ name: '', label: field.hint ?? t('全部', 'all') }, ...(options ?? [])] : options,
    };
  });
  const submit = (draft: Draft) => {
    try {
      const result = onSubmit(parseForm(form, draft, now()), draft);
      return result instanceof Promise ? result.then(() => undefined, complaintAbout) : undefined;
    } catch (error) {
      return complaintAbout(error);
    }
  };
  return (
    <Form
      title={form.title}
      fields={fields}
      initial={{ ...initialDraft(form.fields), ...initial }}
      onSubmit={submit}
      {...rest}
    />
  );
}

type Request<Values> = Pick<DeclaredFormProps<Values>, 'form' | 'initial' | 'onSubmit' | 'submitLabel'>;

/** Opens a declared form as a dialog. It closes when `onSubmit` succeeds. */
export function useFormDialog() {
  const session = useSession();
  const dialogs = useDialogs();
  const { keyboard } = useTerminal();
  return async <Values,>({ onSubmit, ...request }: Request<Values>): Promise<void> => {
    const sources = fieldEntries(request.form.fields).map(([, { options }]) => options);
    const optionsOf = await keyboard.holdWhile(loadOptions(session, sources));
    await dialogs.open((close) => (
      <DeclaredForm
        {...request}
        optionsOf={optionsOf}
        now={() => session.now()}
        onCancel={close}
        onSubmit={(values, draft) => {
          const result = onSubmit(values, draft);
          return result instanceof Promise ? result.then(() => close()) : close();
        }}
      />
    ));
  };
}
