import { formatOptionalMoney } from '../money.ts';
import { ProductStatus, productStatusFromWord } from '../product-status.ts';
import { invalidField } from '../refusal.ts';
import { generateSku } from '../sku.ts';
import { productUpdate, type ProductUpdate } from '../wire/product.ts';
import { parseInput } from '../wire/scalars.ts';
import type { ProductColumn } from './product-layouts.ts';

/** One row's cells by meaning. Both give undefined for an empty or absent cell. */
export interface RowCells {
  text: (column: ProductColumn) => string | undefined;
  /** Plain decimal text. Refuses a cell that holds no number. */
  number: (column: ProductColumn) => string | undefined;
}

export type ProductValues = ProductUpdate & { sku: string };

const OPTIONS = [1, 2, 3] as const;
/** Shopify's option value for a product that has no options. */
const NO_OPTION = 'default title';
const SCIENTIFIC = /^\d[.,]\d+E\+\d+$/i;

/** What a row says about its product. An empty cell says nothing, so it changes nothing. */
export function productValues(cells: RowCells): ProductValues {
  const options = OPTIONS.flatMap((position) => {
    const value = cells.text(`option${position}Value`);
    if (value === undefined || value.toLowerCase() === NO_OPTION) return [];
    return [[cells.text(`option${position}Name`) ?? `Option ${position}`, value] as const];
  });
  const variant = options.map(([, value]) => value);
  const name = cells.text('title');
  const barcode = code(cells, 'barcode');
  const grams = Number(cells.number('grams') ?? 0);

  const sku = code(cells, 'sku') ?? skuFor(cells.text('parent') ?? name, variant, barcode);
  const values = {
    sku,
    title: name && variant.length > 0 ? `${name} - ${variant.join(' / ')}` : name,
    price: cells.number('price'),
    cost: cells.number('cost'),
    quantity: wholeNumber(cells, 'quantity'),
    threshold: wholeNumber(cells, 'threshold'),
    status: status(cells.text('status')),
    brand: cells.text('brand'),
    location: cells.text('location'),
    barcodes: barcode && [barcode],
    properties: options.length > 0 ? Object.fromEntries(options) : undefined,
    ...(grams > 0 && { weight: grams, weightUnit: 'g' }),
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return { ...parseInput(productUpdate, Object.fromEntries(given)), sku };
}

export type ShownItem = Omit<ProductValues, 'price' | 'cost'> & {
  row: number;
  price: string | null;
  cost: string | null;
};

/** A row as people and scripts see it, with amounts in the main currency unit. */
export function showItem({ row, values }: { row: number; values: ProductValues }): ShownItem {
  const { price = null, cost = null } = values;
  return { row, ...values, price: formatOptionalMoney(price), cost: formatOptionalMoney(cost) };
}

function skuFor(name: string | undefined, variant: string[], barcode: string | undefined): string {
  if (name === undefined) throw invalidField('sku', 'The row has neither a SKU nor a title.');
  return generateSku(variant.length === 0 && barcode ? [name, barcode] : [name, ...variant]);
}

/** A SKU or barcode, without the guards that exports add to keep spreadsheets from changing it. */
function code(cells: RowCells, column: 'sku' | 'barcode'): string | undefined {
  const value = cells
    .text(column)
    ?.replace(/^'|^="(.*)"$/, '$1')
    .trim();
  if (value && SCIENTIFIC.test(value)) {
    const advice = 'Export the file again, and format that column as text.';
    throw invalidField(column, `A spreadsheet has turned this into ${value}. ${advice}`);
  }
  return value === '' ? undefined : value;
}

function wholeNumber(cells: RowCells, column: ProductColumn): number | undefined {
  const digits = cells.number(column);
  if (digits === undefined) return undefined;
  if (Number.isInteger(Number(digits))) return Number(digits);
  throw invalidField(column, `"${cells.text(column) ?? ''}" is not a whole number.`);
}

function status(word: string | undefined): ProductStatus | undefined {
  if (word === undefined) return undefined;
  const known =
    word.toLowerCase() === 'draft' ? ProductStatus.Unlisted : productStatusFromWord(word);
  if (known !== undefined) return known;
  throw invalidField('status', `"${word}" is not active, unlisted, draft or archived.`);
}
