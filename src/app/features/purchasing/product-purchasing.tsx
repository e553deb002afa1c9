import type { ReactNode } from 'react';
import { outstanding } from '../../../domain/purchasing/delivery.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { readPurchaseOrders } from '../../../offline/purchasing.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { useVendors } from '../../data/use-vendors.ts';
import { amount } from '../../forms/amount.ts';
import { FieldRow, Form, SaveBar } from '../../forms/form.tsx';
import { useForm } from '../../forms/use-form.ts';
import { Select, TextField } from '../../ui/fields.tsx';
import { Card } from '../../ui/layout.tsx';
import { useSaveProduct } from '../products/use-save-product.ts';
import { OrderLinks } from './parts.tsx';

/** On a product's page: where it is bought, and the orders that will bring more. */
export function ProductPurchasing({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const bringing = useMirror(readPurchaseOrders, [])?.filter(
    ({ completed_on, lines }) =>
      completed_on === null &&
      lines.some(
        (line) =>
          outstanding(line) > 0 &&
          line.products.some(({ product_id }) => product_id === product.id),
      ),
  );
  return (
    <>
      {can('VendorView', 'CostView') && <VendorCard product={product} />}
      {bringing && bringing.length > 0 && (
        <Card title="On order">
          <OrderLinks orders={bringing} />
        </Card>
      )}
    </>
  );
}

function VendorCard({ product }: { product: Product }): ReactNode {
  const { can } = useApp();
  const save = useSaveProduct(product);
  const vendors = useVendors();
  const form = useForm({
    initial: {
      vendor_id: String(product.vendor_id ?? ''),
      vendor_code: product.vendor_code ?? '',
      pieceCost: product.pieceCost ?? '',
    },
    fields: {
      vendor_id: { label: 'Preferred vendor' },
      vendor_code: { label: 'Vendor code' },
      pieceCost: { label: 'Vendor cost', check: amount },
    },
    onSubmit(_values, { vendor_id, pieceCost, ...texts }) {
      const changes = {
        ...texts,
        ...(vendor_id !== undefined && { vendor_id: Number(vendor_id) || null }),
        ...(pieceCost !== undefined && { pieceCost: pieceCost || null }),
      };
      return save(changes);
    },
  });
  const options = [
    { value: '', label: 'None' },
    ...vendors.map(({ id, name }) => ({ value: String(id), label: name })),
  ];

  return (
    <Card title="Vendor">
      <Form form={form}>
        {can('VendorView') && (
          <Select {...form.field('vendor_id')} options={options} disabled={!can('ProductEdit')} />
        )}
        <FieldRow>
          {can('VendorView') && (
            <TextField
              {...form.field('vendor_code')}
              maxLength={100}
              isReadOnly={!can('ProductEdit')}
            />
          )}
          {can('CostView') && (
            <TextField
              {...form.field('pieceCost')}
              inputMode="decimal"
              help="For one piece."
              isReadOnly={!can('CostEdit')}
            />
          )}
        </FieldRow>
        <SaveBar form={form} />
      </Form>
    </Card>
  );
}
