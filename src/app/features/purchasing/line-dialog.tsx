import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { totalCost } from '../../../domain/purchasing/totals.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { PurchaseLine, PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { useApp } from '../../data/context.tsx';
import { amount } from '../../forms/amount.ts';
import { FieldRow, Form, FormActions } from '../../forms/form.tsx';
import { wholeNumber } from '../../forms/rules.ts';
import { useForm } from '../../forms/use-form.ts';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Muted, TwoLines } from '../../ui/layout.tsx';
import { Dialog } from '../../ui/overlays.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import styles from './purchasing.module.css';
import { useOrderCall } from './use-order-call.ts';

/** A product on the line, with its units per line unit as typed. */
interface Content {
  product: Product;
  perUnit: string;
}

interface Props {
  order: PurchaseOrder;
  products: ReadonlyMap<number, Product>;
  /** Without one, the dialog adds a line. */
  line: PurchaseLine | undefined;
  onClose: () => void;
}

const isCount = (text: string): boolean => /^[1-9]\d{0,4}$/.test(text.trim());

/** A new line takes its name, code and cost from its products until the person types their own. */
function suggestions(
  contents: Content[],
  vendorId: number,
): Record<'name' | 'code' | 'unit_cost', string> {
  const [first] = contents;
  const costs = contents.map(({ product: { vendor_id, pieceCost, cost, detail }, perUnit }) => {
    const units = isCount(perUnit) ? Number(perUnit) : 0;
    return vendor_id === vendorId && pieceCost !== undefined
      ? { unit_cost: pieceCost, quantity: units * (detail.packageQuantity ?? 1) }
      : { unit_cost: cost, quantity: units };
  });
  return {
    name: first?.product.title ?? '',
    code: first?.product.vendor_id === vendorId ? (first.product.vendor_code ?? '') : '',
    unit_cost: costs.every(({ unit_cost }) => unit_cost) ? (totalCost(costs) ?? '') : '',
  };
}

export function LineDialog({ order, products, line, onClose }: Props): ReactNode {
  const { can } = useApp();
  const call = useOrderCall();
  const [edited, setContents] = useState<Content[]>();
  const saved = line?.products.flatMap(({ product_id, quantity }) => {
    const product = products.get(product_id);
    return product ? { product, perUnit: String(quantity) } : [];
  });
  const contents = edited ?? saved ?? [];
  const editsCost = can('CostView') && can('CostEdit');
  const linePath = line && `/api/purchase-orders-lines/${line.id}`;

  const form = useForm({
    initial: line
      ? {
          name: line.name,
          code: line.code,
          unit_cost: line.unit_cost ?? '',
          quantity: String(line.quantity),
        }
      : { ...suggestions(contents, order.vendor_id), quantity: '' },
    fields: {
      name: { label: 'Name', rules: 'required' },
      code: { label: 'Vendor code' },
      quantity: { label: 'Quantity', rules: 'required|min:1', check: wholeNumber },
      unit_cost: { label: 'Unit cost', check: amount },
    },
    force: true,
    async onSubmit(values, changed) {
      if (!contents.every(({ perUnit }) => isCount(perUnit))) return { success: false };
      const { quantity, unit_cost, ...texts } = line ? changed : values;
      const body = {
        ...texts,
        quantity: quantity && Number(quantity),
        ...(editsCost && unit_cost !== undefined && { unit_cost: unit_cost || null }),
        products: edited?.map(({ product, perUnit }) => ({
          product_id: product.id,
          quantity: Number(perUnit),
        })),
      };
      const result = await (linePath
        ? call('PUT', linePath, body)
        : call('POST', `/api/purchase-orders/${order.id}/lines`, body));
      if (result.success) onClose();
      return result;
    },
  });

  return (
    <Dialog title={line ? 'Edit line' : 'Add line'} onClose={onClose}>
      {line && line.received > 0 ? (
        <Muted>Some of this line has been received, so its products are fixed.</Muted>
      ) : (
        can('ProductView') && <Contents contents={contents} onChange={setContents} />
      )}
      <Form form={form}>
        <TextField {...form.field('name')} />
        <FieldRow>
          <TextField {...form.field('quantity')} inputMode="numeric" />
          {editsCost && <TextField {...form.field('unit_cost')} inputMode="decimal" />}
          <TextField {...form.field('code')} />
        </FieldRow>
        <FormActions>
          {linePath && line.received === 0 && (
            <ServerButton
              variant="danger"
              call={() => call('DELETE', linePath)}
              onSuccess={onClose}
            >
              Remove line
            </ServerButton>
          )}
          <Button type="submit" variant="primary" isPending={form.submitting}>
            Save line
          </Button>
        </FormActions>
      </Form>
    </Dialog>
  );
}

function Contents({
  contents,
  onChange,
}: {
  contents: Content[];
  onChange: (contents: Content[]) => void;
}): ReactNode {
  const without = ({ id }: Product): Content[] =>
    contents.filter(({ product }) => product.id !== id);
  return (
    <>
      <ProductSearch
        label="Find a product to order"
        autoFocus={contents.length === 0}
        onChoose={(product) => onChange([...without(product), { product, perUnit: '1' }])}
      />
      {contents.map(({ product, perUnit }, index) => (
        <div key={product.id} className={styles.content} role="group" aria-label={product.sku}>
          <TwoLines second={product.sku}>{product.title}</TwoLines>
          <TextField
            label="Stock per unit"
            inputMode="numeric"
            value={perUnit}
            error={isCount(perUnit) ? undefined : 'Enter 1 or more.'}
            onChange={(typed) => onChange(contents.with(index, { product, perUnit: typed }))}
          />
          <Button
            variant="quiet"
            icon={X}
            aria-label={`Take ${product.sku} off the line`}
            onPress={() => onChange(without(product))}
          />
        </div>
      ))}
    </>
  );
}
