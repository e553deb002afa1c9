import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { sumOf } from '../../../domain/collections.ts';
import { formatMoney, parseMoney } from '../../../domain/money.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useApp } from '../../data/context.tsx';
import { formatAmount, formatCount } from '../../format.ts';
import { amount } from '../../forms/amount.ts';
import type { FieldBinding } from '../../forms/use-form.ts';
import { Badge } from '../../ui/badge.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Card, TwoLines } from '../../ui/layout.tsx';
import { ProductSearch } from '../products/product-search.tsx';
import styles from './orders.module.css';

export interface DraftLine {
  product: Product;
  quantity: string;
  price: string;
  personalisation: string;
}

function problemsOf({ quantity, price }: DraftLine): { quantity?: string; price?: string } {
  return {
    quantity: /^[1-9]\d{0,5}$/.test(quantity.trim()) ? undefined : 'Enter 1 or more.',
    price: price === '' ? 'Enter a price.' : amount(price),
  };
}

const isSound = (line: DraftLine): boolean => !Object.values(problemsOf(line)).some(Boolean);

export function checkLines(lines: DraftLine[]): string | undefined {
  if (lines.length === 0) return 'Add at least one product.';
  return lines.every(isSound) ? undefined : 'Check the quantities and prices.';
}

/** The items of an order that is being entered by hand. */
export function DraftLines({
  value: lines,
  onChange,
  error,
}: FieldBinding<DraftLine[]>): ReactNode {
  const { currency } = useApp().config;
  const subtotal = lines
    .filter(isSound)
    .reduce((sum, line) => sum + BigInt(parseMoney(line.price) ?? 0) * BigInt(line.quantity), 0n);

  /** Choosing or scanning a product again adds one more of it. */
  function add(product: Product): void {
    const same = lines.find(
      (line) => line.product.id === product.id && line.personalisation === '' && isSound(line),
    );
    const fresh = { product, quantity: '1', price: product.price ?? '', personalisation: '' };
    onChange(
      same
        ? lines.with(lines.indexOf(same), { ...same, quantity: String(Number(same.quantity) + 1) })
        : [...lines, fresh],
    );
  }

  return (
    <Card title="Items">
      {error && <Banner tone="danger">{error}</Banner>}
      {lines.map((line, index) => {
        const { id, title, sku, quantity: available } = line.product;
        const wanted = sumOf(
          lines.filter((other) => other.product.id === id),
          (other) => Number(other.quantity),
        );
        const field = (
          key: 'quantity' | 'price' | 'personalisation',
        ): Pick<FieldBinding<string>, 'value' | 'onChange'> => ({
          value: line[key],
          onChange: (text) => onChange(lines.with(index, { ...line, [key]: text })),
        });
        const problems = error ? problemsOf(line) : {};
        return (
          <div key={index} role="group" aria-label={title} className={styles.draftLine}>
            <TwoLines second={`${sku} · ${formatCount(available)} available`}>
              <strong>{title}</strong>{' '}
              {wanted > available && !line.product.detail.isVirtual && (
                <Badge tone="danger">Short of stock</Badge>
              )}
            </TwoLines>
            <Button
              variant="quiet"
              icon={Trash2}
              aria-label={`Remove ${sku}`}
              onPress={() => onChange(lines.toSpliced(index, 1))}
            />
            <div className={styles.draftFields}>
              <TextField
                {...field('quantity')}
                label="Quantity"
                inputMode="numeric"
                error={problems.quantity}
              />
              <TextField
                {...field('price')}
                label="Price"
                inputMode="decimal"
                error={problems.price}
              />
              <TextField {...field('personalisation')} label="Personalisation" maxLength={2000} />
            </div>
          </div>
        );
      })}
      <ProductSearch label="Add a product" onChoose={add} />
      {lines.length > 0 && (
        <div className={styles.amounts}>
          Subtotal <strong>{formatAmount(formatMoney(subtotal), currency)}</strong>
        </div>
      )}
    </Card>
  );
}
