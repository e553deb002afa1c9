import type { Permission } from '../../accounts/permissions.ts';
import type { VisibleConfig } from '../../wire/config.ts';
import type { Field } from '../layout.ts';

export const OPTION_POSITIONS = [1, 2, 3, 4, 5, 6] as const;

export interface ProductField extends Field {
  /** What a user needs, beyond editing products, to see this field and to change it. */
  toSee?: readonly Permission[];
  toChange?: readonly Permission[];
}

const COSTS = { toSee: ['CostView'], toChange: ['CostEdit'] } as const;
const PRICES = { toSee: ['PriceView'], toChange: ['PriceEdit'] } as const;
const STOCK = { type: 'count', toChange: ['QuantityEdit'] } as const;

/** A label is also the header that an export writes, and the first that an import looks for. */
const field = (
  id: string,
  label: string,
  others = '',
  more: Partial<ProductField> = {},
): ProductField => ({
  id,
  label,
  headers: [label, ...others.split(', ').filter(Boolean)],
  ...more,
});

/** Where two fields could take a column, the earlier one does. */
const OWN_FIELDS: ProductField[] = [
  field(
    'sku',
    'SKU',
    'Item SKU, Product SKU, Seller SKU, Variant SKU, SKU code, Product code, Item code, Stock code, Item number, Item no, Part number, Part no, Article number, Code, Artikelnummer, Art.-Nr., Artikel-Nr., Référence, Reference, Referencia',
    { hint: /^(?!.*(parent|group|vendor|supplier)).*\bsku\b/i },
  ),
  field(
    'title',
    'Title',
    'Product title, Item title, Product name, Item name, Name, Product, Item, Bezeichnung, Artikelname, Nom, Désignation, Nombre, Description, Item description, Product description',
  ),
  field('status', 'Status', 'Product status'),
  field(
    'price',
    'Price',
    'Unit price, Selling price, Sell price, Sales price, Retail price, Regular price, Variant price, List price, Sale price, Preis, Verkaufspreis, VK, VK brutto, Prix, Precio',
    {
      type: 'amount',
      hint: /^(?!.*(cost|compare|purchase|buy|vendor|supplier|wholesale|total|old|min|max|calc)).*\bprice\b/i,
      ...PRICES,
    },
  ),
  field(
    'cost',
    'Cost',
    'Unit cost, Cost price, Cost per item, Purchase price, Purchase cost, Buy price, Average cost, Einkaufspreis, EK, EK netto, Coût, Coste',
    { type: 'amount', ...COSTS },
  ),
  field(
    'quantity',
    'On hand',
    'Qty on hand, Quantity on hand, Stock on hand, Quantity, Qty, Stock, Stock level, Stock quantity, Stock qty, Current stock, In stock, Inventory, Inventory quantity, Count, Units, Bestand, Menge, Quantité, Cantidad',
    {
      hint: /^(?!.*(min|max|order|sold|reserved|pack|case|avail|incoming|zero)).*\b(qty|quantity|on hand)\b/i,
      ...STOCK,
    },
  ),
  field(
    'available',
    'Available',
    'Available quantity, Quantity available, Qty available, Available to sell',
    STOCK,
  ),
  field(
    'barcode',
    'Barcodes',
    'Barcode, Barcode number, UPC, EAN, GTIN, UPC/EAN, ISBN, Variant barcode',
  ),
  field('location', 'Location', 'Bin, Shelf, Bin location, Bin rack, Lagerort'),
  field('brand', 'Brand', 'Brand name, Marke, Marque, Marca'),
  field('manufacturer', 'Manufacturer', 'Hersteller'),
  field('description', 'Description', 'Product description, Item description'),
  field('tags', 'Tags', 'Tag, Category, Categories'),
  field(
    'threshold',
    'Low-stock level',
    'Threshold, Low stock, Reorder point, Reorder level, Minimum level, Min stock',
    { type: 'count' },
  ),
  field('zero_qty', 'Zero quantity', 'Zero qty', { type: 'count' }),
  field('reorderQuantity', 'Reorder quantity', 'Reorder qty', { type: 'count' }),
  field(
    'weight',
    'Weight',
    'Item weight, Weight lb, Weight lbs, Weight oz, Weight kg, Weight g, Weight grams, Grams, Gewicht, Poids, Peso',
    { type: 'amount' },
  ),
  field('weightUnit', 'Weight unit'),
  field('packaging', 'Packaging'),
  field('packageQuantity', 'Package quantity', '', { type: 'count' }),
  field('shipNote', 'Ship note', 'Shipping note'),
  field('isVirtual', 'Virtual', 'Is virtual'),
  field('vendor', 'Vendor', 'Vendor name, Supplier, Supplier name, Lieferant', {
    toSee: ['VendorView'],
  }),
  field('vendor_code', 'Vendor code', 'Vendor SKU, Supplier code, Supplier SKU', {
    toSee: ['VendorView'],
  }),
  field('pieceCost', 'Piece cost', 'Vendor price, Supplier price', { type: 'amount', ...COSTS }),
  field('costCalculator', 'Cost calculator', '', {
    toSee: ['CalculatorView'],
    toChange: ['CostEdit'],
  }),
  field('baseCalculator', 'Price calculator', 'Base calculator', {
    toSee: ['CalculatorView'],
    toChange: ['PriceEdit'],
  }),
  field('group', 'Variant group', 'Parent title, Parent name'),
  field('groupSku', 'Group SKU', 'Parent SKU, Base SKU'),
  field('options', 'Options', 'Attributes, Variation details'),
  field('properties', 'Properties'),
];

const STRUCTURE: Field[] = [
  { id: 'kind', label: 'Kind of row' },
  { id: 'id', label: "The shop's own id" },
  { id: 'parent', label: 'Parent' },
  { id: 'variantName', label: 'Variant name' },
  { id: 'tracking', label: 'Whether stock is tracked' },
  ...OPTION_POSITIONS.flatMap((position) => [
    { id: `option${position}Name`, label: `Option ${position} name` },
    { id: `option${position}Value`, label: `Option ${position} value` },
  ]),
].map((own) => ({ ...own, structural: true }));

export type FieldConfig = Pick<VisibleConfig, 'custom_product_fields' | 'custom_calc_fields'>;

/** The fields of an account's products. A custom one has an id such as `custom_fields.origin`. */
export function productFields({
  custom_product_fields,
  custom_calc_fields = [],
}: FieldConfig): ProductField[] {
  const taken = new Set(
    OWN_FIELDS.flatMap(({ headers = [] }) => headers.map((name) => name.toLowerCase())),
  );
  function custom(
    group: string,
    { form_id, label }: { form_id: string; label: string },
  ): ProductField {
    const name = label || form_id;
    // A name that is taken would be read back as the other field.
    const own = taken.has(name.toLowerCase())
      ? `${group === 'calc_fields' ? 'Calculator' : 'Custom'} field ${form_id}`
      : name;
    taken.add(own.toLowerCase());
    return { id: `${group}.${form_id}`, label: own, headers: [own, form_id] };
  }

  return [
    ...OWN_FIELDS,
    ...custom_product_fields.map((own): ProductField => ({
      ...custom('custom_fields', own),
      type: own.type === 'number' ? 'amount' : undefined,
    })),
    ...custom_calc_fields.map((own): ProductField => ({
      ...custom('calc_fields', own),
      type: 'amount',
      toSee: own.cost ? ['CalculatorView', 'CostView'] : ['CalculatorView'],
      toChange: [own.cost ? 'CostEdit' : 'PriceEdit'],
    })),
  ];
}

/** A preview shows the old value, so a column needs the permission to see as well as to change. */
export function importFields(config: FieldConfig, permissions: readonly Permission[]): Field[] {
  const fields = productFields(config).map(({ toSee = [], toChange = [], ...own }) => ({
    ...own,
    withheld: [...toChange, ...toSee].find((needed) => !permissions.includes(needed)),
  }));
  return [...fields, ...STRUCTURE];
}
