import type { ReactNode } from 'react';
import type { ChannelType } from '../../../domain/wire/channel.ts';
import type { FieldSpec, FormState } from '../../forms/use-form.ts';
import { Select, Switch, TextField } from '../../ui/fields.tsx';
import styles from './channels.module.css';
import { ReplacementsField } from './replacements-field.tsx';

/** The server never sends a secret back, so when editing, an empty one means "as it is". */
type Mode = 'new' | 'edit';

/** A channel's type, or a postage provider. */
type Connectable = Pick<ChannelType, 'settings' | 'guide'>;

const INPUT_TYPES = { text: 'text', url: 'url', secret: 'password', date: 'date' };

export interface ChannelTypes {
  types: ChannelType[];
  redirectUrl: string;
}

export function settingValues(
  type: Connectable,
  stored: Record<string, string> = {},
): Record<string, string> {
  return Object.fromEntries(
    type.settings.map(({ name, options }) => [
      name,
      [stored[name], options?.[0]?.value].find(Boolean) ?? '',
    ]),
  );
}

export function settingSpecs(type: Connectable, mode: Mode): Record<string, FieldSpec<string>> {
  return Object.fromEntries(
    type.settings.map(({ name, label, kind, optional = false }) => {
      const mayBeEmpty = optional || kind === 'switch' || (mode === 'edit' && kind === 'secret');
      return [name, { label, rules: mayBeEmpty ? '' : 'required' }];
    }),
  );
}

interface Props {
  type: Connectable;
  form: FormState<Record<string, string>>;
  mode: Mode;
}

/** A connector's form, made from the settings that it declares. */
export function SettingFields({ type, form, mode }: Props): ReactNode {
  return type.settings.map(({ name, kind, help, options = [], optional }) => {
    const field = { ...form.field(name), help };
    if (kind === 'choice') return <Select key={name} {...field} options={options} />;
    if (kind === 'replacements') return <ReplacementsField key={name} {...field} />;
    if (kind === 'switch')
      return (
        <Switch
          key={name}
          {...field}
          value={field.value === '1'}
          onChange={(on) => field.onChange(on ? '1' : '')}
        />
      );
    const isKept = mode === 'edit' && kind === 'secret';
    return (
      <TextField
        key={name}
        {...field}
        type={INPUT_TYPES[kind]}
        autoComplete={kind === 'secret' ? 'new-password' : 'off'}
        placeholder={isKept ? 'Type to replace it' : optional && 'Optional'}
      />
    );
  });
}

export function Guide({
  type,
  redirectUrl,
  open,
}: {
  type: Connectable;
  redirectUrl: string;
  open?: boolean;
}): ReactNode {
  return (
    <details className={styles.guide} open={open}>
      <summary>How to get the credentials</summary>
      <ol>
        {type.guide.map((step) => (
          <li key={step}>{step.split('{redirectUrl}').join(redirectUrl)}</li>
        ))}
      </ol>
    </details>
  );
}
