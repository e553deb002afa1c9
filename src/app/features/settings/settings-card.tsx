import type { ComponentProps, ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { Form, SaveBar } from '../../forms/form.tsx';
import type { FieldBinding, FormState } from '../../forms/use-form.ts';
import { NotDownloaded } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Card, Muted, Page } from '../../ui/layout.tsx';
import type { EditBase } from './use-edit-base.ts';

/** Until the mirror has the account's settings, a form would show the defaults as if they were its own. */
export function SettingsPage({ children, ...props }: ComponentProps<typeof Page>): ReactNode {
  return (
    <Page {...props} size="narrow">
      {useApp().downloaded ? children : <NotDownloaded what="Settings" />}
    </Page>
  );
}

interface Props {
  form: ComponentProps<typeof Form>['form'] &
    Partial<EditBase<object> & Pick<FormState<object>, 'dismissMessage'>>;
  title: string;
  about?: ReactNode;
  children: ReactNode;
}

export function SettingsCard({ title, about, form, children }: Props): ReactNode {
  function keepMine(): void {
    form.keepMine?.();
    form.dismissMessage?.();
  }

  return (
    <Card title={title}>
      {about && <Muted>{about}</Muted>}
      <Form form={form}>
        {children}
        {form.isStale && !form.submitting && (
          <Banner
            tone="warning"
            title="Somebody else has changed this since you began"
            action={<Button onPress={keepMine}>Keep mine</Button>}
          >
            Discard your changes to see theirs, or keep yours and save to replace theirs.
          </Banner>
        )}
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
