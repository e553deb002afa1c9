export type ProductColumn =
  | 'sku'
  | 'title'
  | 'price'
  | 'cost'
  | 'quantity'
  | 'barcode'
  | 'brand'
  | 'location'
  | 'threshold'
  | 'status'
  | 'grams'
  | 'parent'
  | `option${1 | 2 | 3}${'Name' | 'Value'}`;

export interface ProductLayout {
  id: string;
  name: string;
  /** A header is this layout's when it has all of these columns. */
  recognisedBy: readonly ProductColumn[];
  /** Header names for each column, the likeliest first. Case and punctuation do not count. */
  headers: Partial<Record<ProductColumn, readonly string[]>>;
  /** A row with none of these filled in is no item: it adds an image, say. */
  itemColumns?: readonly ProductColumn[];
  /** Columns that only the first row of a parent fills in. */
  inherited: readonly ProductColumn[];
  /** A channel's export has its open orders already taken off the quantities. */
  quantitySource: 'shelf' | 'channel';
}

const SHOPIFY: ProductLayout = {
  id: 'shopify-products',
  name: 'Shopify product export',
  recognisedBy: ['parent', 'title', 'option1Value'],
  headers: {
    parent: ['Handle', 'URL handle'],
    title: ['Title'],
    sku: ['Variant SKU', 'SKU'],
    price: ['Variant Price', 'Price'],
    cost: ['Cost per item'],
    quantity: ['Variant Inventory Qty', 'Inventory quantity'],
    barcode: ['Variant Barcode', 'Barcode'],
    brand: ['Vendor'],
    status: ['Status'],
    grams: ['Variant Grams', 'Weight value (grams)'],
    option1Name: ['Option1 Name'],
    option1Value: ['Option1 Value'],
    option2Name: ['Option2 Name'],
    option2Value: ['Option2 Value'],
    option3Name: ['Option3 Name'],
    option3Value: ['Option3 Value'],
  },
  itemColumns: ['price', 'sku', 'option1Value'],
  inherited: ['title', 'brand', 'status', 'option1Name', 'option2Name', 'option3Name'],
  quantitySource: 'channel',
};

const PLAIN_SHEET: ProductLayout = {
  id: 'plain-products',
  name: 'Plain sheet',
  recognisedBy: [],
  headers: {
    sku: ['SKU', 'Item SKU', 'Product SKU', 'Seller SKU', 'Product code', 'Item code', 'Code'],
    title: [
      'Title',
      'Product title',
      'Product name',
      'Item name',
      'Name',
      'Product',
      'Description',
    ],
    price: ['Price', 'Unit price', 'Selling price', 'Retail price', 'Regular price'],
    cost: ['Cost', 'Unit cost', 'Cost price'],
    quantity: [
      'On hand',
      'Qty on hand',
      'Quantity on hand',
      'Quantity',
      'Qty',
      'Stock',
      'In stock',
      'Stock quantity',
      'Inventory',
    ],
    barcode: ['Barcode', 'UPC', 'EAN', 'GTIN'],
    brand: ['Brand'],
    location: ['Location', 'Bin', 'Shelf'],
    threshold: ['Threshold', 'Low stock level', 'Reorder point'],
    status: ['Status'],
  },
  inherited: [],
  quantitySource: 'shelf',
};

export type ColumnMap = Map<ProductColumn, number>;

function comparable(header: string): string {
  // A currency after the name, as in "Price (USD)", does not count either.
  return header
    .replace(/\((?:[A-Z]{3}|\p{Sc})\)\s*$/u, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function mapColumns(layout: ProductLayout, names: readonly string[]): ColumnMap {
  const columns: ColumnMap = new Map();
  for (const [column, candidates] of Object.entries(layout.headers)) {
    const index = candidates.map((name) => names.indexOf(comparable(name))).find((at) => at >= 0);
    if (index !== undefined) columns.set(column as ProductColumn, index);
  }
  return columns;
}

/** The layout that a header row belongs to, and where each of its columns stands. */
export function recognise(header: readonly string[]): {
  layout: ProductLayout;
  columns: ColumnMap;
} {
  const names = header.map(comparable);
  for (const layout of [SHOPIFY]) {
    const columns = mapColumns(layout, names);
    if (layout.recognisedBy.every((column) => columns.has(column))) return { layout, columns };
  }
  return { layout: PLAIN_SHEET, columns: mapColumns(PLAIN_SHEET, names) };
}
