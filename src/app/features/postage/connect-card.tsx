import { useState, type ReactNode } from 'react';
import type { PostageProviderInfo } from '../../../domain/wire/shipping.ts';
import { api } from '../../api/client.ts';
import { FromServer } from '../../api/server-data.tsx';
import { useServerData } from '../../api/use-server-data.ts';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Card, Muted } from '../../ui/layout.tsx';
import { OptionList } from '../../ui/option-list.tsx';
import { Guide, SettingFields, settingSpecs, settingValues } from '../channels/setting-fields.tsx';

interface Choices {
  providers: PostageProviderInfo[];
  redirectUrl: string;
}

export function ConnectCard({ onChange }: { onChange: () => void }): ReactNode {
  const source = useServerData<{ config: Choices }>('/api/configurations/stamps');
  const [type, setType] = useState<string>();

  function choices({ providers, redirectUrl }: Choices): ReactNode {
    const chosen = providers.find((provider) => provider.type === type) ?? providers[0];
    if (!chosen) return null;
    const options = providers.map((provider) => ({
      value: provider.type,
      content: (
        <>
          <strong>{provider.name}</strong>
          <Muted>{provider.description}</Muted>
        </>
      ),
    }));
    return (
      <>
        <OptionList label="Provider" options={options} value={chosen.type} onChange={setType} />
        <Guide type={chosen} redirectUrl={redirectUrl} open />
        <Credentials key={chosen.type} provider={chosen} onChange={onChange} />
      </>
    );
  }

  return (
    <Card title="Connect a postage account">
      <FromServer source={source}>{({ config }) => choices(config)}</FromServer>
    </Card>
  );
}

function Credentials({
  provider,
  onChange,
}: {
  provider: PostageProviderInfo;
  onChange: () => void;
}): ReactNode {
  const form = useForm({
    initial: settingValues(provider),
    fields: settingSpecs(provider, 'new'),
    async onSubmit(settings) {
      const body = { provider: provider.type, settings };
      const result = await api('POST', '/api/shipping/account', body);
      if (result.success) onChange();
      return result;
    },
  });
  return (
    <Form form={form}>
      <SettingFields type={provider} form={form} mode="new" />
      <SubmitRow needsNetwork isPending={form.submitting}>
        Connect {provider.name}
      </SubmitRow>
    </Form>
  );
}
