import { explain } from '../../domain/errors.ts';
import { completePath } from '../../domain/paths.ts';
import type { Draft, Field } from '../../engine/declare/fields.ts';
import {
  type Form as Declaration,
  type Fields,
  FormError,
  fieldEntries,
  formFailed,
  initialDraft,
  parseForm,
} from '../../engine/declare/form.ts';
import { fixedOptionsOnly, loadOptions, type OptionsOf } from '../../engine/declare/options.ts';
import { localImageSource, storedImagePath } from '../../engine/declare/uploads.ts';
import { imageLink, saveImage } from '../../engine/images.ts';
import type { Session } from '../../engine/session.ts';
import { Declined } from '../../engine/write/run.ts';
import { joined, t } from '../../text/phrase.ts';
import { useTerminal } from '../../ui/context.tsx';
import { useDialogs } from '../../ui/dialogs.tsx';
import { type Complaint, Form, type FormProps } from '../../ui/form/Form.tsx';
import type { InputSpec } from '../../ui/form/spec.ts';
import { useSession } from './session.ts';

interface DeclaredFormProps<Values> extends Omit<FormProps, 'title' | 'fields' | 'initial' | 'onSubmit'> {
  form: Declaration<Values>;
  initial?: Draft | undefined;
  /** Starting text that typing replaces. */
  suggested?: Draft | undefined;
  optionsOf?: OptionsOf;
  now(): Date;
  /** If it fails, the form shows why and keeps its text. */
  onSubmit(values: Values, draft: Draft): unknown;
}

export function complaintAbout(error: unknown): Complaint {
  if (error instanceof FormError) return { message: formFailed, byField: error.byField };
  return error instanceof Declined ? {} : { message: explain(error) };
}

/** It refuses to be left empty. In an editor an empty secret stays as it is, and a table's cell has no room to say. */
function isRequired({ kind, row, parse }: Field<unknown>, editing: Session | undefined): boolean {
  if (row || !['text', 'lines', 'file', editing ? '' : 'secret'].includes(kind)) return false;
  try {
    parse('', new Date());
    return false;
  } catch {
    return true;
  }
}

/** Declared fields as the form components take them. With a session, stored images become links that can be saved. */
export function inputSpecs<Values>(fields: Fields<Values>, optionsOf: OptionsOf, session?: Session): InputSpec[] {
  const files: NonNullable<InputSpec['files']> = {
    complete: completePath,
    imageSource: localImageSource,
    stored(text) {
      const path = storedImagePath(text);
      return session && path
        ? { path, link: imageLink(session, path), save: () => saveImage(session, path) }
        : undefined;
    },
    explain,
  };
  return fieldEntries(fields).map(([name, field]) => {
    const options = field.options && optionsOf(field.options);
    const needsAll = field.kind === 'choice' && field.optional && !options?.some((option) => option.name === '');
    return {
      ...field,
      name,
      hint: isRequired(field, session) ? joined([t('必填', 'required'), field.hint], t('；', '; ')) : field.hint,
      files: field.kind === 'file' ? { ...files, complete: (typed) => completePath(typed, /./) } : files,
      recent: field.recent && optionsOf(field.recent).map((option) => option.name),
      options: needsAll ? [{ name: '', label: field.hint ?? t('全部', 'all') }, ...(options ?? [])] : options,
    };
  });
}

export function DeclaredForm<Values>({
  form,
  initial,
  suggested,
  optionsOf = fixedOptionsOnly,
  now,
  onSubmit,
  ...rest
}: DeclaredFormProps<Values>) {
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
      fields={inputSpecs(form.fields, optionsOf).map((spec) => ({ ...spec, suggested: suggested?.[spec.name] }))}
      initial={{ ...initialDraft(form.fields), ...suggested, ...initial }}
      onSubmit={submit}
      {...rest}
    />
  );
}

type Request<Values> = Pick<
  DeclaredFormProps<Values>,
  'form' | 'initial' | 'suggested' | 'onSubmit' | 'submitLabel' | 'busyLabel'
>;

/** Opens a declared form as a dialog. It closes when `onSubmit` succeeds. */
export function useFormDialog() {
  const session = useSession();
  const dialogs = useDialogs();
  const { keyboard } = useTerminal();
  return async <Values,>({ onSubmit, ...request }: Request<Values>): Promise<void> => {
    const sources = fieldEntries(request.form.fields).flatMap(([, { options, recent }]) => [options, recent]);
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
