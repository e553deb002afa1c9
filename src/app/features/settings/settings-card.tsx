import type { ComponentProps, ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { Form, SaveBar } from '../../forms/form.tsx';
import type { FieldBinding } from '../../forms/use-form.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Select } from '../../ui/fields.tsx';
import { Card, Muted, Page } from '../../ui/layout.tsx';

/** Until the mirror has the account's settings, a form would show the defaults as if they were its own. */
export function SettingsPage({ children, ...props }: ComponentProps<typeof Page>): ReactNode {
  return (
    <Page {...props} size="narrow">
      {useApp().downloaded ? children : <NotDownloaded what="Settings" />}
    </Page>
  );
}

interface Props extends Pick<ComponentProps<typeof Form>, 'form' | 'children'> {
  title: string;
  about?: ReactNode;
}

export function SettingsCard({ title, about, form, children }: Props): ReactNode {
  return (
    <Card title={title}>
      {about && <Muted>{about}</Muted>}
      <Form form={form}>
        {children}
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}

interface ChoiceProps<Value> extends Pick<FieldBinding<Value>, 'label' | 'value' | 'onChange'> {
  help?: string;
  error?: string;
  choices: readonly (readonly [Value, label: string])[];
}

/** A select whose values keep their type. */
export function Choice<Value extends string | number>({
  choices,
  value,
  onChange,
  ...props
}: ChoiceProps<Value>): ReactNode {
  return (
    <Select
      {...props}
      value={String(value)}
      options={choices.map(([option, label]) => ({ value: String(option), label }))}
      onChange={(chosen) =>
        onChange(choices.find(([option]) => String(option) === chosen)?.[0] ?? value)
      }
    />
  );
}
