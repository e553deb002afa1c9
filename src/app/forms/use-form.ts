import { useState } from 'react';
import type { Failure } from '../api/client.ts';
import { checkRules, type Rules } from './rules.ts';

export interface FieldSpec<Value> {
  label: string;
  rules?: Rules;
  /** A check that the rules cannot express. Returns what is wrong. */
  check?: (value: Value) => string | undefined;
}

export interface FieldBinding<Value> {
  name: string;
  label: string;
  value: Value;
  onChange: (value: Value) => void;
  error: string | undefined;
}

export interface FormOptions<Values> {
  /** What is saved now. It may change under the form: only fields that the person edited keep their own value. */
  initial: Values;
  fields: { [Name in keyof Values]: FieldSpec<Values[Name]> };
  /** Submit even if nothing was changed. */
  force?: boolean;
  onSubmit: (values: Values, changed: Partial<Values>) => Promise<Failure | { success: boolean }>;
}

export interface FormState<Values> {
  values: Values;
  field: <Name extends keyof Values & string>(name: Name) => FieldBinding<Values[Name]>;
  set: (values: Partial<Values>) => void;
  /** The server's error for a part of a field, such as `lines.2.price`. */
  errorAt: (path: string) => string | undefined;
  dirty: boolean;
  submitting: boolean;
  /** What the server refused that belongs to no field. */
  message: string | undefined;
  dismissMessage: () => void;
  submit: () => Promise<void>;
  reset: () => void;
}

export function useForm<Values extends object>({
  initial,
  fields,
  force,
  onSubmit,
}: FormOptions<Values>): FormState<Values> {
  type Name = keyof Values & string;
  const [edits, setEdits] = useState<Partial<Values>>({});
  const [errors, setErrors] = useState<Failure['errors']>({});
  const [message, setMessage] = useState<string>();
  const [submitting, setSubmitting] = useState(false);

  const names = Object.keys(fields) as Name[];
  const values = { ...initial, ...edits };
  const changedNames = names.filter(
    (name) => JSON.stringify(values[name]) !== JSON.stringify(initial[name]),
  );

  function set(changes: Partial<Values>): void {
    setEdits((current) => ({ ...current, ...changes }));
  }

  function reset(): void {
    setEdits({});
    setErrors({});
    setMessage(undefined);
  }

  function problemWith(name: Name): string | undefined {
    const { label, rules = '', check } = fields[name];
    return checkRules(label, values[name], rules) ?? check?.(values[name]);
  }

  async function submit(): Promise<void> {
    const problems = Object.fromEntries(names.map((name) => [name, problemWith(name)]));
    setErrors(problems);
    setMessage(undefined);
    if (submitting || Object.values(problems).some(Boolean) || !(force ?? changedNames.length > 0))
      return;

    setSubmitting(true);
    const changed = Object.fromEntries(
      changedNames.map((name) => [name, values[name]]),
    ) as Partial<Values>;
    const result = await onSubmit(values, changed).finally(() => setSubmitting(false));
    if (result.success) {
      reset();
      return;
    }
    if (!('errors' in result)) return;

    setErrors(result.errors);
    const besideFields = new Set(names.map((name) => result.errors[name]));
    const elsewhere = Object.values(result.errors).filter((text) => !besideFields.has(text));
    setMessage([result.message, ...new Set(elsewhere)].join(' '));
  }

  return {
    values,
    set,
    errorAt: (path) => errors[path],
    dirty: changedNames.length > 0,
    submitting,
    message,
    dismissMessage: () => setMessage(undefined),
    submit,
    reset,
    field: (name) => ({
      name,
      label: fields[name].label,
      value: values[name],
      error: errors[name],
      onChange(value) {
        set({ [name]: value } as unknown as Partial<Values>);
        setErrors((current) => ({ ...current, [name]: undefined }));
      },
    }),
  };
}
