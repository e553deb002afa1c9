import type { ReactNode } from 'react';
import { groupSku } from '../../../domain/products/groups.ts';
import { MAX_SKU_LENGTH } from '../../../domain/products/sku.ts';
import type { GroupNames } from '../../../domain/wire/product.ts';
import type { Result } from '../../api/client.ts';
import { OnlineButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { Form, FormActions } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { TextField } from '../../ui/fields.tsx';

interface Props {
  initial: GroupNames;
  submitLabel: string;
  send: (names: GroupNames) => Promise<Result<object>>;
  onSaved: () => void;
  /** Goes before the submit button. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function GroupForm({
  initial,
  submitLabel,
  send,
  onSaved,
  actions,
  children,
}: Props): ReactNode {
  const { config, workspace } = useApp();
  const form = useForm({
    initial: { title: initial.title, base_sku: initial.base_sku },
    fields: {
      title: { label: 'Group title', rules: 'required' },
      base_sku: { label: 'Base SKU', rules: 'required' },
    },
    force: true,
    async onSubmit(names) {
      const result = await send(names);
      if (result.success) await workspace.synced().then(onSaved);
      return result;
    },
  });
  const base = form.values.base_sku.trim();

  return (
    <Form form={form}>
      <TextField {...form.field('title')} maxLength={500} autoFocus />
      <TextField
        {...form.field('base_sku')}
        maxLength={MAX_SKU_LENGTH}
        help={base && `The group's SKU is ${groupSku(config.group_sku_pattern, base)}.`}
      />
      {children}
      <FormActions>
        {actions}
        <OnlineButton type="submit" variant="primary" isPending={form.submitting}>
          {submitLabel}
        </OnlineButton>
      </FormActions>
    </Form>
  );
}
