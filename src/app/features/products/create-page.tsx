import { useNavigate, useParams } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { MAX_SKU_LENGTH } from '../../../domain/products/sku.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { api } from '../../api/client.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { amount } from '../../forms/amount.ts';
import { FieldRow, Form } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { SubmitRow } from '../../forms/submit-row.tsx';
import { useForm } from '../../forms/use-form.ts';
import { NotFound } from '../../shell/dead-ends.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { inherited } from './copy.ts';
import { BackToProducts } from './parts.tsx';
import { useSkuCheck } from './use-sku-check.ts';

export function CreateProductPage(): ReactNode {
  const param = useParams({ from: '/app/products/create/{-$product}' }).product;
  const id = Number.parseInt(param ?? '') || 0;
  const found = useMirror((db) => readProducts(db, [id]), [id]);
  const original = found?.get(id);
  if (param !== undefined && !original) return found && <NotFound />;

  return (
    <Page
      back={<BackToProducts />}
      title="Create Product"
      subtitle={
        original &&
        `A copy of ${original.sku}, without its stock, barcodes, picture, components and listings.`
      }
      size="narrow"
    >
      <Card>
        <CreateForm key={id} original={original} />
      </Card>
    </Page>
  );
}

function CreateForm({ original }: { original: Product | undefined }): ReactNode {
  const { can, config, workspace } = useApp();
  const navigate = useNavigate();
  const copied = original && inherited(original, { can, config });
  const typesPrice = can('PriceEdit') && !copied?.base_calc_id;
  const typesCost = can('CostEdit') && !copied?.cost_calc_id;
  const form = useForm({
    initial: {
      sku: '',
      title: original?.title ?? '',
      location: original?.detail.location ?? '',
      price: original?.price ?? '',
      cost: original?.cost ?? '',
      quantity: '',
    },
    fields: {
      sku: { label: 'SKU', rules: 'required' },
      title: { label: 'Title', rules: 'required' },
      location: { label: 'Location' },
      price: { label: 'Price', check: amount },
      cost: { label: 'Cost', check: amount },
      quantity: { label: 'On hand', rules: 'min:0', check: wholeNumber },
    },
    async onSubmit({ price, cost, quantity, ...texts }) {
      const result = await api<{ product: Product }>('POST', '/api/products', {
        ...copied,
        ...texts,
        ...(typesPrice && price !== '' && { price }),
        ...(typesCost && cost !== '' && { cost }),
        ...(quantity !== '' && { quantity: Number(quantity) }),
      });
      if (result.success) {
        await workspace.synced();
        await navigate({
          to: '/products/$product',
          params: { product: String(result.product.id) },
          replace: true,
        });
      }
      return result;
    },
  });
  const taken = useSkuCheck(form.values.sku);

  return (
    <Form form={form}>
      <FieldRow>
        <TextField
          {...form.field('sku')}
          error={form.errorAt('sku') ?? taken}
          maxLength={MAX_SKU_LENGTH}
          help="The next import of listings links those with this SKU."
          autoComplete="off"
          autoFocus
        />
        <TextField {...form.field('location')} maxLength={100} placeholder="A1-2" />
      </FieldRow>
      <TextField {...form.field('title')} maxLength={500} />
      <FieldRow>
        {typesPrice && <TextField {...form.field('price')} inputMode="decimal" />}
        {typesCost && <TextField {...form.field('cost')} inputMode="decimal" />}
        {can('QuantityEdit') && (
          <TextField
            {...form.field('quantity')}
            inputMode="numeric"
            help="Leave it empty for a pack."
          />
        )}
      </FieldRow>
      <SubmitRow needsNetwork isPending={form.submitting}>
        Create product
      </SubmitRow>
    </Form>
  );
}
