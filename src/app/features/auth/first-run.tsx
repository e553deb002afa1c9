import { useState, type ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted, Stack } from '../../ui/layout.tsx';
import { DemoButton } from './demo-button.tsx';
import { NewAccount, SETUP_CODE_HELP } from './new-account.tsx';
import { Splash } from './splash.tsx';

export function FirstRun({ codeRequired }: { codeRequired: boolean }): ReactNode {
  const [creating, setCreating] = useState(false);
  const [code, setCode] = useState('');
  if (creating)
    return (
      <NewAccount
        path="/api/setup"
        code={codeRequired ? code : undefined}
        onBack={() => setCreating(false)}
      />
    );

  return (
    <Splash
      title="Welcome to Packhouse"
      subtitle="One true stock figure on every channel, and orders from arrival to parcel."
    >
      {codeRequired && (
        <TextField
          label="Set-up code"
          value={code}
          onChange={setCode}
          autoComplete="off"
          help={SETUP_CODE_HELP}
        />
      )}
      <Stack gap={10}>
        <Button variant="primary" onPress={() => setCreating(true)}>
          Create your account
        </Button>
        <DemoButton code={code} />
      </Stack>
      <Muted>
        The demo is an invented shop with a year of orders. It never mixes with your own data.
      </Muted>
    </Splash>
  );
}
