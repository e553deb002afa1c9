import { DEFAULT_CONFIG, mayEditSetting } from '../../../domain/accounts/config.ts';
import type { Config } from '../../../domain/wire/config.ts';
import { api, type Result } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { useForm, type FormOptions, type FormState } from '../../forms/use-form.ts';
import { showToast } from '../../state/toasts.ts';
import { isSame, useEditBase, type EditBase } from './use-edit-base.ts';

/** Makes a call that changes settings, and waits for the mirror so that the form never shows the old values again. */
export function useSaveSettings(): (body: object, path?: string) => Promise<Result<object>> {
  const { workspace } = useApp();
  return async (body, path = '/api/configurations/batch') => {
    const result = await api('POST', path, body);
    if (result.success) {
      await workspace.synced();
      showToast(result.message || 'Settings saved.');
    }
    return result;
  };
}

export function useMayEdit(): (key: keyof Config) => boolean {
  const { account } = useApp();
  return (key) => mayEditSetting(key, account);
}

/** A form over some of the account's settings. It sends only those that were changed. */
export function useSettingsForm<Key extends keyof Config>(
  labels: Record<Key, string>,
): FormState<Pick<Config, Key>> & EditBase<Pick<Config, Key>> {
  const config = { ...DEFAULT_CONFIG, ...useApp().config };
  const save = useSaveSettings();
  const keys = Object.keys(labels) as Key[];
  const saved = Object.fromEntries(keys.map((key) => [key, config[key]])) as Pick<Config, Key>;
  const form = useForm({
    initial: saved,
    fields: Object.fromEntries(keys.map((key) => [key, { label: labels[key] }])) as FormOptions<
      Pick<Config, Key>
    >['fields'],
    onSubmit: (_values, changed) => save({ ...changed, before: base.before }),
  });
  const base: EditBase<Pick<Config, Key>> = useEditBase(
    saved,
    (key) => !isSame(form.values[key], saved[key]),
  );
  return { ...form, ...base };
}
