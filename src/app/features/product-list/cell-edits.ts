import type { QueuedChanges } from '../../../domain/products/changes.ts';
import { fieldValue } from '../../../domain/products/custom-values.ts';
import type { Config } from '../../../domain/wire/config.ts';
import type { Command } from '../../../domain/wire/mutations.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { amount, decimal } from '../../forms/amount.ts';
import { wholeNumber } from '../../forms/rules.ts';

/** How a cell is edited in its row. */
export interface CellEdit {
  read: (product: Product) => string;
  /** Returns what is wrong. */
  check?: (typed: string) => string | undefined;
  /** `shown` is what the cell held when the typing began. */
  command: (productId: number, typed: string, shown: string) => Command;
  /** Something else sets this product's value. */
  isFixed?: (product: Product) => boolean;
  input: { maxLength?: number; inputMode?: 'numeric' | 'decimal'; type?: 'date' };
}

const updating =
  (changesFor: (typed: string) => QueuedChanges): CellEdit['command'] =>
  (productId, typed) => ({
    name: 'product.update',
    args: { productId, changes: changesFor(typed) },
  });

function count(typed: string): string | undefined {
  return wholeNumber(typed || '?') ?? (Number(typed) < 0 ? 'Enter 0 or more.' : undefined);
}

function moneyEdit(field: 'price' | 'cost', calculator: 'base_calc_id' | 'cost_calc_id'): CellEdit {
  return {
    read: (product) => product[field] ?? '',
    check: amount,
    command: updating((typed) => ({ [field]: typed || null })),
    isFixed: (product) => product[calculator] !== undefined,
    input: { inputMode: 'decimal' },
  };
}

function detailEdit(field: 'location' | 'brand', maxLength: number): CellEdit {
  return {
    read: ({ detail }) => detail[field] ?? '',
    command: updating((typed) => ({ [field]: typed })),
    input: { maxLength },
  };
}

export const CELL_EDITS = {
  title: {
    read: ({ title }) => title,
    check: (typed) => (typed === '' ? 'A product needs a title.' : undefined),
    command: updating((title) => ({ title })),
    input: { maxLength: 500 },
  },
  location: detailEdit('location', 100),
  brand: detailEdit('brand', 200),
  price: moneyEdit('price', 'base_calc_id'),
  cost: moneyEdit('cost', 'cost_calc_id'),
  threshold: {
    read: ({ threshold }) => String(threshold),
    check: count,
    command: updating((typed) => ({ threshold: Number(typed) })),
    input: { inputMode: 'numeric' },
  },
  quantity: {
    read: ({ quantity }) => String(quantity),
    check: count,
    // A difference, so that a sale made meanwhile is not undone.
    command: (productId, typed, shown) => ({
      name: 'stock.adjust',
      args: {
        productId,
        delta: Number(typed) - Number(shown),
        reason: 'Edited in the product list',
      },
    }),
    isFixed: ({ components }) => components.length > 0,
    input: { inputMode: 'numeric' },
  },
} satisfies Record<string, CellEdit>;

export function customEdit({
  form_id,
  type,
}: Config['custom_product_fields'][number]): CellEdit | undefined {
  if (type === 'checkbox') return undefined;
  return {
    read: ({ custom_fields }) => fieldValue(custom_fields, form_id) ?? '',
    check: type === 'number' ? decimal : undefined,
    command: updating((typed) => ({ custom_fields: { [form_id]: typed } })),
    input: {
      text: { maxLength: 500 },
      number: { inputMode: 'decimal' as const },
      date: { type: 'date' as const },
    }[type],
  };
}
