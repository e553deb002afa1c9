import { ProductStatus } from '../../products/status.ts';
import { OPTION_POSITIONS } from './fields.ts';
import type { ProductLayout } from './layout.ts';

// A shop's quantity has its open orders taken off, so it is `available`, and not what is on hand.

const { Active, Archived, Unlisted } = ProductStatus;
const VISIBILITY = {
  true: Active,
  y: Active,
  yes: Active,
  false: Unlisted,
  n: Unlisted,
  no: Unlisted,
};
const OPTION_NAMES = OPTION_POSITIONS.map((position) => `option${position}Name`);

/** The headers of the option columns, with # for their number. */
function options(name: string, value: string): Record<string, string[]> {
  const entries = OPTION_POSITIONS.flatMap((position): [string, string[]][] => [
    [`option${position}Name`, [name.replace('#', String(position))]],
    [`option${position}Value`, [value.replace('#', String(position))]],
  ]);
  return Object.fromEntries(entries);
}

const SHOPIFY: ProductLayout = {
  id: 'shopify-products',
  name: 'Shopify product export',
  signature: ['Handle|URL handle', 'Title', 'Option1 Value|Variant SKU|Variant Price'],
  headers: {
    parent: ['Handle', 'URL handle'],
    title: ['Title'],
    sku: ['Variant SKU', 'SKU'],
    price: ['Variant Price', 'Price'],
    cost: ['Cost per item'],
    available: ['Variant Inventory Qty', 'Inventory quantity', 'Available'],
    barcode: ['Variant Barcode', 'Barcode'],
    brand: ['Vendor'],
    status: ['Status'],
    tags: ['Tags'],
    weight: ['Variant Grams', 'Weight value (grams)'],
    ...options('Option# Name', 'Option# Value'),
  },
  variants: {
    link: 'shared',
    parentSells: true,
    inherited: ['brand', 'status', 'tags', ...OPTION_NAMES],
  },
  itemFields: ['price', 'sku', 'option1Value'],
  noOption: 'default title',
  noNumber: ['not stocked'],
};

const WOOCOMMERCE: ProductLayout = {
  id: 'woocommerce-products',
  name: 'WooCommerce product export',
  signature: ['Type', 'SKU', 'Name', 'Regular price', 'Published|Parent|In stock?'],
  headers: {
    id: ['ID'],
    kind: ['Type'],
    parent: ['Parent'],
    sku: ['SKU'],
    title: ['Name'],
    price: ['Regular price'],
    cost: ['Cost of goods'],
    available: ['Stock'],
    threshold: ['Low stock amount'],
    barcode: ['GTIN, UPC, EAN, or ISBN'],
    brand: ['Brands'],
    status: ['Published'],
    tags: ['Tags'],
    weight: ['Weight'],
    ...options('Attribute # name', 'Attribute # value(s)'),
  },
  variants: { link: 'named', parentSells: false, inherited: ['brand', 'tags', 'weight'] },
  rowKinds: { variable: 'parent', variation: 'variant', grouped: 'other', external: 'other' },
  statusWords: { '1': Active, '0': Unlisted, '-1': Unlisted, "'-1": Unlisted, '2': Unlisted },
  noNumber: ['parent'],
};

const BIGCOMMERCE_RULES = {
  variants: {
    link: 'below',
    parentSells: false,
    inherited: ['price', 'cost', 'weight', 'brand', 'status', 'tracking'],
  },
  rowKinds: { variant: 'variant', sku: 'variant', image: 'other', video: 'other', rule: 'other' },
  statusWords: VISIBILITY,
  zeroIsEmpty: ['cost'],
} as const;

const BIGCOMMERCE: ProductLayout = {
  ...BIGCOMMERCE_RULES,
  id: 'bigcommerce-products',
  name: 'BigCommerce product export',
  signature: ['Item', 'Name', 'SKU', 'Options', 'Inventory Tracking|Current Stock'],
  headers: {
    kind: ['Item'],
    sku: ['SKU'],
    title: ['Name'],
    options: ['Options'],
    price: ['Price'],
    cost: ['Cost Price'],
    available: ['Current Stock'],
    tracking: ['Inventory Tracking'],
    threshold: ['Low Stock'],
    barcode: ['UPC/EAN', 'Global Trade Number'],
    location: ['Bin Picking Number'],
    status: ['Is Visible'],
    weight: ['Weight'],
  },
  optionPattern: {
    field: 'options',
    pattern: /Name=([^|]*)\|Value=(.*?)(?:\[[^\]]*\])?\s*(?=Type=|$)/g,
  },
};

const BIGCOMMERCE_LEGACY: ProductLayout = {
  ...BIGCOMMERCE_RULES,
  id: 'bigcommerce-legacy-products',
  name: 'BigCommerce bulk-edit export',
  signature: ['Item Type', 'Product Name', 'Product Code/SKU'],
  headers: {
    kind: ['Item Type'],
    sku: ['Product Code/SKU'],
    title: ['Product Name'],
    price: ['Price'],
    cost: ['Cost Price'],
    available: ['Current Stock Level'],
    tracking: ['Track Inventory'],
    threshold: ['Low Stock Level'],
    barcode: ['Product UPC/EAN', 'Global Trade Item Number'],
    location: ['Bin Picking Number'],
    brand: ['Brand Name'],
    status: ['Product Visible?'],
    weight: ['Product Weight'],
  },
  optionPattern: { field: 'title', pattern: /\[[A-Z]+\]([^=]+)=([^,:]*)/g },
};

const SQUARE: ProductLayout = {
  id: 'square-products',
  name: 'Square item library',
  signature: ['Token', 'Item Name', 'Variation Name'],
  headers: {
    title: ['Item Name'],
    variantName: ['Variation Name'],
    sku: ['SKU'],
    price: ['Price'],
    cost: ['Default Unit Cost'],
    available: ['Current Quantity*'],
    threshold: ['Stock Alert Count*'],
    barcode: ['GTIN'],
    vendor: ['Default Vendor Name'],
    vendor_code: ['Default Vendor Code'],
    status: ['Archived'],
    weight: ['Weight'],
    ...options('Option Name #', 'Option Value #'),
  },
  variants: { link: 'shared', parentSells: true, inherited: [] },
  noOption: 'regular',
  statusWords: { y: Archived, n: Active },
  noNumber: ['variable'],
};

const SQUARESPACE: ProductLayout = {
  id: 'squarespace-products',
  name: 'Squarespace product export',
  signature: ['Product ID [Non Editable]', 'Variant ID [Non Editable]'],
  headers: {
    title: ['Title'],
    sku: ['SKU'],
    price: ['Price'],
    available: ['Stock'],
    barcode: ['GTIN'],
    tags: ['Tags'],
    status: ['Visible'],
    weight: ['Weight'],
    ...options('Option Name #', 'Option Value #'),
  },
  variants: { link: 'below', parentSells: true, inherited: ['tags', 'status', ...OPTION_NAMES] },
  statusWords: VISIBILITY,
  noNumber: ['unlimited'],
};

const ETSY: ProductLayout = {
  id: 'etsy-listings',
  name: 'Etsy listings download',
  signature: ['Title', 'Price', 'Currency_code', 'Quantity', 'Materials|Image1|Variation 1 type'],
  headers: { title: ['Title'], sku: ['SKU'], price: ['Price'], available: ['Quantity'] },
  listsSkus: true,
};

const EBAY: ProductLayout = {
  id: 'ebay-listings',
  name: 'eBay active listings report',
  signature: [
    'Item number',
    'Title',
    'Custom label (SKU)|Variation details',
    'Start price|Current price',
  ],
  headers: {
    parent: ['Item number'],
    title: ['Title'],
    options: ['Variation details'],
    sku: ['Custom label (SKU)', 'Custom label'],
    price: ['Start price', 'Current price'],
    available: ['Available quantity'],
    barcode: ['P:UPC', 'P:EAN'],
  },
  variants: { link: 'shared', parentSells: false, inherited: ['price'] },
  optionPattern: { field: 'options', pattern: /([^=|]+)=([^|]*)/g },
};

const AMAZON: ProductLayout = {
  id: 'amazon-listings',
  name: 'Amazon listings report',
  signature: ['seller-sku', 'item-name', 'asin1|listing-id|open-date'],
  headers: {
    sku: ['seller-sku'],
    title: ['item-name'],
    price: ['price'],
    available: ['quantity'],
    status: ['status'],
  },
  // A variation's parent has neither.
  itemFields: ['price', 'available'],
};

const MEDUSA: ProductLayout = {
  id: 'medusa-products',
  name: 'Medusa product export',
  signature: ['Product Handle', 'Product Title', 'Variant Title'],
  headers: {
    parent: ['Product Handle'],
    title: ['Product Title'],
    variantName: ['Variant Title'],
    sku: ['Variant Sku'],
    price: ['Variant Price', 'Price'],
    available: ['Variant Inventory Quantity'],
    barcode: ['Variant Barcode'],
    status: ['Product Status'],
    ...options('Variant Option # Name', 'Variant Option # Value'),
  },
  variants: { link: 'shared', parentSells: true, inherited: ['status'] },
  noOption: 'default variant',
  statusWords: { proposed: Unlisted, rejected: Unlisted },
};

/** Without headers of its own, a layout goes by the names of the fields. */
const PACKHOUSE: ProductLayout = {
  id: 'packhouse-products',
  name: 'Packhouse product export',
  signature: ['SKU', 'On hand', 'Reserved', 'Low-stock level', 'Zero quantity'],
  headers: {},
};

export const PLAIN_PRODUCTS: ProductLayout = {
  id: 'plain-products',
  name: 'Plain sheet',
  signature: [],
  headers: {},
};

export const PRODUCT_LAYOUTS: readonly ProductLayout[] = [
  PACKHOUSE,
  SHOPIFY,
  WOOCOMMERCE,
  BIGCOMMERCE,
  BIGCOMMERCE_LEGACY,
  SQUARE,
  SQUARESPACE,
  ETSY,
  EBAY,
  AMAZON,
  MEDUSA,
];
