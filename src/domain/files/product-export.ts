import type { Permission } from '../accounts/permissions.ts';
import { fieldValue } from '../products/custom-values.ts';
import { PRODUCT_STATUS_NAMES } from '../products/status.ts';
import type { Product } from '../wire/product.ts';
import type { Cell } from './csv.ts';
import { productFields, type FieldConfig } from './products/fields.ts';
import { writeList, writePairs } from './products/lists.ts';

interface Named {
  id: number;
  name: string;
}

export interface ExportContext {
  config: FieldConfig;
  permissions: readonly Permission[];
  tags: readonly (Named & { parent_id: number | null })[];
  calculators: readonly Named[];
  vendors: readonly Named[];
}

export interface ProductColumn {
  id: string;
  label: string;
  cell: (product: Product) => Cell;
}

export const TAG_PATH_SEPARATOR = ' > ';

/** "Clothing > Hats" for each tag's id. */
export function tagPaths(tags: ExportContext['tags']): Map<number, string> {
  const byId = new Map(tags.map((tag) => [tag.id, tag]));
  const pathOf = (id: number | null): string[] => {
    const tag = byId.get(id ?? 0);
    return tag ? [...pathOf(tag.parent_id), tag.name] : [];
  };
  return new Map(tags.map(({ id }) => [id, pathOf(id).join(TAG_PATH_SEPARATOR)]));
}

/** Every field that this user may see, as the text that an import reads back. */
export function productColumns(context: ExportContext): ProductColumn[] {
  const tags = tagPaths(context.tags);
  const namer = (list: readonly Named[]): ((id: number | undefined) => Cell) => {
    const names = new Map(list.map(({ id, name }) => [id, name]));
    return (id) => names.get(id ?? 0);
  };
  const [vendor, calculator] = [namer(context.vendors), namer(context.calculators)];

  const special: Partial<Record<string, ProductColumn['cell']>> = {
    status: ({ status }) => PRODUCT_STATUS_NAMES[status],
    // A pack has no stock of its own.
    quantity: ({ on_hand, components }) => (components.length > 0 ? null : on_hand),
    available: ({ quantity }) => quantity,
    barcode: ({ detail }) => writeList(detail.barcodes ?? []),
    tags: (product) => writeList(product.tags.flatMap((id) => tags.get(id) ?? []).sort()),
    isVirtual: ({ detail }) => (detail.isVirtual ? 'Yes' : null),
    vendor: ({ vendor_id }) => vendor(vendor_id),
    costCalculator: ({ cost_calc_id }) => calculator(cost_calc_id),
    baseCalculator: ({ base_calc_id }) => calculator(base_calc_id),
    group: ({ group }) => group?.title,
    groupSku: ({ group }) => group?.base_sku,
    options: ({ attributes }) => writePairs(attributes),
    properties: ({ properties }) => writePairs(properties),
  };
  return productFields(context.config)
    .filter(({ toSee = [] }) => toSee.every((needed) => context.permissions.includes(needed)))
    .map(({ id, label }) => ({ id, label, cell: special[id] ?? plainCell(id) }));
}

function plainCell(id: string): ProductColumn['cell'] {
  const [group, name] = id.split('.');
  if (name && (group === 'custom_fields' || group === 'calc_fields'))
    return (product) => fieldValue(product[group], name);
  return (product) => (id in product ? (product as object) : product.detail)[id as keyof object];
}

const CODES = ['sku', 'barcode', 'vendor_code'];
/** A spreadsheet would drop its leading zeros or round it, or an import would take a guard off it. */
const FRAGILE_CODE = /^(0\d+$|\d{12,}$|[\d.,]+e[+-]?\d+$|'(?!'*[=+\-@\t\r]))/i;

/** The header, then a row for each product. Importing them again changes nothing. */
export function productExportRows(products: readonly Product[], context: ExportContext): Cell[][] {
  const own = productColumns(context);
  const afterStock = own.findIndex(({ id }) => id === 'available') + 1;
  const columns = own.toSpliced(
    afterStock,
    0,
    { id: 'reserved', label: 'Reserved', cell: ({ reserved }) => reserved },
    { id: 'incoming', label: 'Incoming', cell: ({ incoming }) => incoming },
  );
  const write = ({ id, cell }: ProductColumn, product: Product): Cell => {
    const value = cell(product);
    return CODES.includes(id) && FRAGILE_CODE.test(String(value)) ? `'${String(value)}` : value;
  };
  return [
    columns.map(({ label }) => label),
    ...products.map((product) => columns.map((column) => write(column, product))),
  ];
}
