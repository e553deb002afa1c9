import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Product } from '../../../domain/wire/product.ts';
import { api } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { Form } from '../../forms/form.tsx';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductSearch } from './product-search.tsx';
import styles from './products.module.css';

export interface Part {
  product: Product;
  quantity: number;
}

export function EditComponents({
  pack,
  parts,
  onClose,
}: {
  pack: Product;
  parts: Part[];
  onClose: () => void;
}): ReactNode {
  const { workspace } = useApp();
  const form = useForm({
    initial: {
      components: parts.map(({ product: { id, sku }, quantity }) => ({
        id,
        sku,
        quantity: String(quantity),
      })),
    },
    fields: { components: { label: 'Components' } },
    async onSubmit(values) {
      const components = values.components.map(({ id, quantity }) => ({
        product_id: id,
        quantity: Number(quantity),
      }));
      const result = await api('POST', `/api/product-components/${pack.id}`, { components });
      if (result.success) await workspace.synced().then(onClose);
      return result;
    },
  });
  const { value: rows, onChange } = form.field('components');

  function add({ id, sku }: Product): void {
    if (!rows.some((row) => row.id === id)) onChange([...rows, { id, sku, quantity: '1' }]);
  }

  return (
    <Dialog title={`Components of ${pack.sku}`} onClose={onClose}>
      <Form form={form}>
        {rows.map((row, index) => (
          <div key={row.id} className={styles.componentRow}>
            <TextField
              label={`Units of ${row.sku}`}
              inputMode="numeric"
              value={row.quantity}
              error={
                form.errorAt(`components.${index}.quantity`) ??
                form.errorAt(`components.${index}.product_id`)
              }
              onChange={(quantity) => onChange(rows.with(index, { ...row, quantity }))}
            />

            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Remove ${row.sku}`}
              onPress={() => onChange(rows.toSpliced(index, 1))}
            />
          </div>
        ))}
        <ProductSearch label="Add a component" onChoose={add} autoFocus />
        <Muted>Open orders keep the components that they were sold with.</Muted>
        <SubmitRow isDisabled={!form.dirty} isPending={form.submitting}>
          Save components
        </SubmitRow>
      </Form>
    </Dialog>
  );
}
