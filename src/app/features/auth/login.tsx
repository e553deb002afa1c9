import type { ReactNode } from 'react';
import { Form } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { signInWith } from '../../state/session.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextField } from '../../ui/fields.tsx';
import { DemoButton } from './demo-button.tsx';
import { longEnough } from './password-rule.ts';
import { Splash } from './splash.tsx';

const NOTICES = {
  'logged-out':
    'You have successfully logged out. Please close this browser window/tab to protect your account.',
  expired: 'Your login has ended. Any unsent changes are kept, and are sent when you log in again.',
};

interface Props {
  why: keyof typeof NOTICES | undefined;
  offersDemo: boolean;
}

export function Login({ why, offersDemo }: Props): ReactNode {
  const form = useForm({
    initial: {
      username: '',
      password: '',
      remember: matchMedia('(display-mode: standalone)').matches,
    },
    fields: {
      username: { label: 'Login ID', rules: 'required' },
      password: { label: 'Password', rules: 'required', check: longEnough },
      remember: { label: 'Keep this device signed in' },
    },
    async onSubmit(values) {
      const result = await signInWith('/api/login', values);
      if (!result.success) form.set({ password: '' });
      return result;
    },
  });

  return (
    <Splash title="Log in">
      {why && !form.message && <Banner tone="warning">{NOTICES[why]}</Banner>}
      <Form form={form}>
        <TextField {...form.field('username')} autoComplete="username" autoFocus />
        <TextField {...form.field('password')} type="password" autoComplete="current-password" />
        <Checkbox {...form.field('remember')} />
        <Button type="submit" variant="primary" isPending={form.submitting}>
          Log In
        </Button>
        {offersDemo && <DemoButton />}
      </Form>
    </Splash>
  );
}
