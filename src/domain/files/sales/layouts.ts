import type { DateOrder } from '../dates.ts';
import type { Layout } from '../layout.ts';

/** `return`: the row itself is money going back. `refunded`: a sale, and its return in full. */
export type SaleKind = 'sale' | 'return' | 'refunded' | 'cancelled' | 'other';

export interface SalesLayout extends Layout {
  /** The metrics channel that its sales go to, unless another is named. */
  channel: string;
  /** By the word in the `kind` column. `*` stands for any other, which is otherwise a sale. */
  kinds?: Readonly<Record<string, SaleKind>>;
  /** A row with none of these filled in is no line: it sums up an order, say. */
  lineFields?: readonly string[];
  /** Further columns that only an order's first row fills in, as it may the date and the currency. */
  inherited?: readonly string[];
  /** How it writes dates, for a column that leaves that open. */
  dates?: DateOrder;
}

const CANCELLED = {
  cancelled: 'cancelled',
  canceled: 'cancelled',
  voided: 'cancelled',
  void: 'cancelled',
} as const;

const AMAZON_TRANSACTIONS: SalesLayout = {
  id: 'amazon-transactions',
  name: 'Amazon transaction report',
  channel: 'Amazon',
  signature: ['settlement id', 'type', 'product sales'],
  headers: {
    date: ['date/time'],
    kind: ['type'],
    order: ['order id', 'amazon order id'],
    sku: ['sku'],
    title: ['description'],
    quantity: ['quantity'],
    total: ['product sales'],
  },
  kinds: { order: 'sale', refund: 'return', '*': 'other' },
};

const AMAZON_ORDERS: SalesLayout = {
  id: 'amazon-orders',
  name: 'Amazon all-orders report',
  channel: 'Amazon',
  signature: ['amazon-order-id|order-item-id', 'purchase-date', 'item-price'],
  headers: {
    date: ['purchase-date'],
    order: ['amazon-order-id', 'order-id'],
    kind: ['order-status'],
    itemStatus: ['item-status'],
    sku: ['sku'],
    title: ['product-name'],
    quantity: ['quantity', 'quantity-purchased'],
    total: ['item-price'],
    currency: ['currency'],
  },
  kinds: CANCELLED,
};

const EBAY: SalesLayout = {
  id: 'ebay-orders',
  name: 'eBay orders report',
  channel: 'eBay',
  signature: ['Sales Record Number', 'Item Title', 'Quantity'],
  headers: {
    date: ['Sale Date', 'Order Date', 'Paid On Date'],
    order: ['Order Number', 'Order ID'],
    record: ['Sales Record Number'],
    itemNumber: ['Item Number'],
    kind: ['Order Status'],
    sku: ['Custom Label'],
    title: ['Item Title'],
    variation: ['Variation Details'],
    quantity: ['Quantity'],
    price: ['Sold For', 'Item Price', 'Sale Price'],
  },
  // "Refunded" may be a part of the money, and does not say that goods came back.
  kinds: CANCELLED,
  lineFields: ['title', 'itemNumber'],
};

const ETSY: SalesLayout = {
  id: 'etsy-order-items',
  name: 'Etsy sold order items',
  channel: 'Etsy',
  signature: ['Sale Date', 'Item Name', 'Item Total', 'Listing ID'],
  headers: {
    date: ['Sale Date'],
    order: ['Order ID'],
    sku: ['SKU'],
    title: ['Item Name'],
    quantity: ['Quantity'],
    price: ['Price'],
    total: ['Item Total'],
    currency: ['Currency'],
  },
  dates: 'month-first',
};

const SHOPIFY: SalesLayout = {
  id: 'shopify-orders',
  name: 'Shopify orders export',
  channel: 'Shopify',
  signature: ['Name', 'Lineitem quantity', 'Lineitem name|Lineitem sku'],
  headers: {
    date: ['Created at', 'Paid at'],
    order: ['Name'],
    kind: ['Financial Status'],
    cancelledAt: ['Cancelled at'],
    sku: ['Lineitem sku'],
    title: ['Lineitem name'],
    quantity: ['Lineitem quantity'],
    price: ['Lineitem price'],
    orderTotal: ['Subtotal', 'Total'],
    currency: ['Currency'],
  },
  kinds: { ...CANCELLED, refunded: 'refunded' },
  inherited: ['kind', 'cancelledAt'],
};

const SQUARE_DETAIL: SalesLayout = {
  id: 'square-item-sales',
  name: 'Square item sales detail',
  channel: 'Square',
  signature: ['Item', 'Qty', 'Price Point Name', 'Gross Sales|Product Sales'],
  headers: {
    date: ['Date'],
    time: ['Time'],
    order: ['Transaction ID'],
    kind: ['Event Type'],
    sku: ['SKU'],
    title: ['Item'],
    variation: ['Price Point Name'],
    quantity: ['Qty'],
    total: ['Gross Sales', 'Product Sales'],
  },
  kinds: { refund: 'return' },
};

const SQUARE_SUMMARY: SalesLayout = {
  id: 'square-sales-summary',
  name: 'Square item sales summary',
  channel: 'Square',
  signature: ['Item Name', 'Item Variation', 'Items Sold', 'Gross Sales|Product Sales'],
  headers: {
    sku: ['SKU'],
    title: ['Item Name'],
    variation: ['Item Variation'],
    quantity: ['Items Sold'],
    total: ['Gross Sales', 'Product Sales'],
    returnedQuantity: ['Items Refunded'],
    returnedTotal: ['Refunds'],
  },
};

export const PLAIN_SALES: SalesLayout = {
  id: 'plain-sales',
  name: 'Plain sheet',
  channel: 'Sales history',
  signature: [],
  headers: {},
  kinds: {
    ...CANCELLED,
    ...{ failed: 'other', storniert: 'cancelled', refunded: 'refunded', returned: 'refunded' },
    ...{ refund: 'return', return: 'return', credit: 'return', 'credit note': 'return' },
  },
};

export const SALES_LAYOUTS: readonly SalesLayout[] = [
  AMAZON_TRANSACTIONS,
  AMAZON_ORDERS,
  EBAY,
  ETSY,
  SHOPIFY,
  SQUARE_DETAIL,
  SQUARE_SUMMARY,
];
