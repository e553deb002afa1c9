import { useState, type ReactNode } from 'react';
import { FieldRow, Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { signInWith } from '../../state/session.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted, Stack } from '../../ui/layout.tsx';
import { DemoButton } from './demo-button.tsx';
import { longEnough } from './password-rule.ts';
import { Splash } from './splash.tsx';

export function FirstRun({ codeRequired }: { codeRequired: boolean }): ReactNode {
  const [creating, setCreating] = useState(false);
  const form = useForm({
    initial: {
      code: '',
      name: '',
      first_name: '',
      last_name: '',
      email: '',
      username: '',
      password: '',
    },
    fields: {
      code: { label: 'Set-up code', rules: codeRequired ? 'required' : '' },
      name: { label: 'Business name', rules: 'required' },
      first_name: { label: 'First name' },
      last_name: { label: 'Last name' },
      email: { label: 'E-mail', rules: 'required' },
      username: { label: 'Login ID', rules: 'required' },
      password: { label: 'Password', rules: 'required', check: longEnough },
    },
    onSubmit: (values) => signInWith('/api/setup', values),
  });
  const codeField = codeRequired && (
    <TextField
      {...form.field('code')}
      autoComplete="off"
      help="The server printed it in its terminal when it started."
    />
  );

  if (!creating) {
    return (
      <Splash
        title="Welcome to Packhouse"
        subtitle="One true stock figure on every channel, and orders from arrival to parcel."
      >
        {codeField}
        <Stack gap={10}>
          <Button variant="primary" onPress={() => setCreating(true)}>
            Create your account
          </Button>
          <DemoButton code={form.values.code} />
        </Stack>
        <Muted>
          The demo is an invented shop with a year of orders. It never mixes with your own data.
        </Muted>
      </Splash>
    );
  }

  return (
    <Splash title="Create your account" subtitle="You will be its owner.">
      <Form form={form}>
        {codeField}
        <TextField {...form.field('name')} autoComplete="organization" autoFocus />
        <FieldRow>
          <TextField {...form.field('first_name')} autoComplete="given-name" />
          <TextField {...form.field('last_name')} autoComplete="family-name" />
        </FieldRow>
        <TextField {...form.field('email')} type="email" autoComplete="email" />
        <TextField {...form.field('username')} autoComplete="username" />
        <TextField
          {...form.field('password')}
          type="password"
          autoComplete="new-password"
          help="At least 8 characters."
        />
        <Stack gap={8}>
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Create account
          </Button>
          <Button variant="quiet" onPress={() => setCreating(false)}>
            Back
          </Button>
        </Stack>
      </Form>
    </Splash>
  );
}
