import type { ReactNode } from 'react';
import type { ChannelType } from '../../../domain/wire/channel.ts';
import type { FieldSpec, FormState } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';

/** The server never sends a secret back, so when editing, an empty one means "as it is". */
type Mode = 'new' | 'edit';

const INPUT_TYPES = { text: 'text', url: 'url', secret: 'password' };

export function settingSpecs(type: ChannelType, mode: Mode): Record<string, FieldSpec<string>> {
  return Object.fromEntries(
    type.settings.map(({ name, label, kind }) => [
      name,
      { label, rules: mode === 'edit' && kind === 'secret' ? '' : 'required' },
    ]),
  );
}

interface Props {
  type: ChannelType;
  form: FormState<Record<string, string>>;
  mode: Mode;
}

/** A connector's form, made from the settings that it declares. */
export function SettingFields({ type, form, mode }: Props): ReactNode {
  return type.settings.map(({ name, kind, help }) => (
    <TextField
      key={name}
      {...form.field(name)}
      type={INPUT_TYPES[kind]}
      help={help}
      autoComplete={kind === 'secret' ? 'new-password' : 'off'}
      placeholder={mode === 'edit' && kind === 'secret' ? 'Saved. Type to replace it.' : undefined}
    />
  ));
}
