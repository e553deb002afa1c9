import type { Field } from '../layout.ts';

const field = (id: string, label: string, others: string, more: Partial<Field> = {}): Field => ({
  id,
  label,
  headers: [label, ...others.split(', ')],
  ...more,
});

/** Where two fields could take a column, the earlier one does. */
export const SALES_FIELDS: readonly Field[] = [
  field(
    'date',
    'Date',
    'Order date, Sale date, Sales date, Invoice date, Purchase date, Transaction date, Date sold, Sold on, Sold at, Ordered at, Created at, Date/time, Timestamp, Day, Datum, Bestelldatum, Fecha',
    { hint: /^(?!.*(ship|deliver|due|birth|updat|refund|cancel)).*\bdate\b/i },
  ),
  field(
    'order',
    'Order number',
    'Order, Order ID, Order no, Order ref, Invoice, Invoice no, Invoice number, Invoice ID, Receipt, Receipt number, Transaction ID, Bestellnummer, Rechnungsnummer',
  ),
  field(
    'sku',
    'SKU',
    'Item SKU, Product SKU, Seller SKU, Variant SKU, Product variant SKU, Lineitem SKU, Stock code, Product code, Item code, Custom label, Part number, Item number, Code, Artikelnummer, Art.-Nr., Artikel-Nr., Référence',
    { hint: /^(?!.*(parent|vendor|supplier)).*\bsku\b/i },
  ),
  field(
    'title',
    'Title',
    'Product title, Item title, Product name, Item name, Lineitem name, Product, Item, Description, Item description, Bezeichnung, Artikel, Produit, Producto',
  ),
  field('variation', 'Variation', 'Variant, Variant title, Item variation'),
  field(
    'quantity',
    'Quantity',
    'Qty, Quantity sold, Qty sold, Units, Units sold, Items sold, Net items sold, Net quantity, Quantity ordered, Lineitem quantity, Menge, Anzahl, Quantité, Cantidad',
    { type: 'count', hint: /^(?!.*(refund|return)).*\b(qty|quantity)\b/i },
  ),
  field(
    'price',
    'Unit price',
    'Price, Price each, Item price, Sale price, Selling price, Sold for, Lineitem price, Einzelpreis, Preis, Prix, Precio',
    { type: 'amount' },
  ),
  field(
    'total',
    'Line total',
    'Item total, Line amount, Extended price, Gross sales, Product sales, Sales, Net sales, Revenue, Amount, Subtotal, Total, Total price, Value, Betrag, Umsatz, Montant, Importe',
    { type: 'amount' },
  ),
  field('orderTotal', 'Order total', 'Order total amount, Grand total', { type: 'amount' }),
  field('currency', 'Currency', 'Currency code, Währung, Devise'),
  field(
    'kind',
    'Status',
    'Order status, Transaction type, Event type, Financial status, Payment status, Type',
  ),
  ...[
    { id: 'time', label: 'Time' },
    { id: 'record', label: 'Record number' },
    { id: 'itemNumber', label: 'Item number' },
    { id: 'itemStatus', label: 'Item status' },
    { id: 'cancelledAt', label: 'Cancelled at' },
    { id: 'returnedQuantity', label: 'Quantity returned', type: 'count' as const },
    { id: 'returnedTotal', label: 'Amount refunded', type: 'amount' as const },
  ].map((own) => ({ ...own, structural: true })),
];
