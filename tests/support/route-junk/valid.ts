import fc from 'fast-check';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS } from '../../../src/domain/time.ts';

/** Where a value that names a row comes from, by its field's name or the path that leads up to it. */
const COLUMNS = [
  [/purchase.*line(s|_?id)?$/i, 'purchase_lines.id'],
  [/orders.*line(s|_?id)?$/i, 'order_lines.id'],
  [/metrics-channels$/, 'metrics_channels.id'],
  [/(channel(s|_?id|_sort)?|listings.(status|init-job|reprocess))$/i, 'channels.id'],
  [/(listings?|remote-properties.update|(attach|create)-product)$/, 'listings.id'],
  [/locator$/, 'listings.locator'],
  [/(groups|group_?id)$/i, 'product_groups.id'],
  [/(csv-update|imports)$/, 'imports.id'],
  [/(product[\w-]*|variants)$/i, 'products.id'],
  [/purchase-?order(s|id)$/i, 'purchase_orders.id'],
  [/labels?$/, 'shipping_labels.id'],
  [/payments$/, 'postage_payments.id'],
  [/rateIds?$/, 'shipping_quotes.key'],
  [/order(s|_?id)?$/i, 'orders.id'],
  [/time-logs(.mark-as-billed.)?$/, 'time_logs.id'],
  [/timeLog\.(?!create).*client_id$/, 'time_logs.client_id'],
  [/(webhooks|account-deletion).*token$/, 'channels.webhook_token'],
  [/calculations$/, 'calculations.id'],
  [/tasks$/, 'tasks.id'],
  [/(tags|tag_?ids?)$/i, 'tags.id'],
];

/** What a handler wants, where its schema would let more through, by the field's name. */
const VALUES = [
  [/(price|cost|total|paid|amount|value|default)$/i, ['12.50', '0.99', '40']],
  [/formula$/, ['{cost} * 2', 'round({price} / 3)']],
  [/(email|mail.*from)$/i, ['kim@example.com']],
  [/host$/, ['mail.example']],
  [/url$/i, ['https://shop.example']],
  [/password$/i, ['correct horse battery']],
  [/time_?zone(.payload)?$/i, ['America/Chicago', 'Pacific/Kiritimati']],
  [/currency(.payload)?$/, ['USD', 'EUR']],
  [/(country|origin)$/, ['US', 'CA']],
  [/city$/, ['Portland']],
  [/state$/, ['OR']],
  [/postalCode$/, ['97201']],
  [/\.date$/, ['2026-03-01']],
  [/provider$/, ['stamps', 'shipengine']],
  [/schema.type$/, ['amazon', 'ebay', 'etsy']],
  [/configurations\/\.name$/, ['packing_footer', 'location_display']],
  [/(cursor|status|perPage)$/, ['1']],
  [/(before|revision)$/i, [0]],
  [/(parcel|(shipments|returns).*quantity)$/, [1]],
  // The test holds back the job that the route would wait for.
  [/\.wait$/, ['false']],
];

/** Rows that belong together, such as an open order and its lines, so that a call can get far. */
export async function castFor({ path }, { db }, { accountId }) {
  const cast = {};
  async function take(source, narrow = (query) => query, limit = 3) {
    const query = db.selectFrom(source.split('.')[0]).select(`${source} as value`);
    const own = narrow(query.where('account_id', '=', accountId));
    const rows = await own.orderBy('id', 'desc').limit(limit).execute();
    cast[source] = rows.flatMap(({ value }) => value ?? []);
    return cast[source][0] ?? 0;
  }
  const having = (column, value) => (query) => query.where(column, '=', value);
  await Promise.all(COLUMNS.map(([, source]) => take(source)));

  await take('channels.id', (query) => query.where('deleted_at', 'is', null), 10);
  await take('channels.webhook_token', (query) => query.where('type', 'in', ['oblivia', 'ebay']));
  if (/remote-listings/.test(path))
    await take('listings.id', (query) => query.where('product_id', 'is', null));
  if (/remote-properties/.test(path)) {
    const amazon = await take('channels.id', having('type', 'amazon'));
    for (const column of ['id', 'locator'])
      await take(`listings.${column}`, having('channel_id', amazon), 1);
  }
  await take('imports.id', having('kind', /metrics/.test(path) ? 'sales' : 'products'));

  const status = /returns/.test(path) ? OrderStatus.Shipped : OrderStatus.Ready;
  // Postage is bought for an order whose address no earlier junk has spoiled.
  const skipped = /rates|purchase|batches/.test(path) ? 3 : 0;
  const isSold = (query) =>
    query.where('status', '=', status).where('channel_status', 'is not', null).offset(skipped);
  const order = await take('orders.id', isSold, 1);
  await take('order_lines.id', having('order_id', order));
  const isAwaited = (query) =>
    query
      .where('completed_on', 'is', null)
      .where('id', 'in', db.selectFrom('purchase_lines').select('purchase_order_id'));
  const purchase = await take('purchase_orders.id', isAwaited, 1);
  await take('purchase_lines.id', having('purchase_order_id', purchase));
  cast['products.id'].push(1, 2, 3);
  return cast;
}

/** The more fields a call has, the likelier that one of them is refused. */
export const perhaps = (value) => fc.oneof({ weight: 2, arbitrary: fc.constant(undefined) }, value);

const lookUp = (list, trail) => list.find(([pattern]) => pattern.test(trail))?.[1];

/**
 * Values that a JSON Schema accepts, and that make sense in the account where their field's name
 * tells how. `trail` is the route's path and the names that lead to the value.
 */
export function validFor(schema, trail, world) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return fc.oneof(...choices.map((choice) => validFor(choice, trail, world)));
  if ('const' in schema || schema.enum) return fc.constantFrom(...(schema.enum ?? [schema.const]));

  const rows = world.cast[lookUp(COLUMNS, trail.replace(/[/.](\{id\}|ids?)$/, ''))] ?? [];
  const known = lookUp(VALUES, trail) ?? rows;
  switch ([schema.type].flat()[0]) {
    case 'object':
      return objectFor(schema, trail, world);
    case 'array': {
      const minLength = Math.max(1, schema.minItems ?? 0);
      return schema.prefixItems
        ? fc.tuple(...schema.prefixItems.map((item) => validFor(item, trail, world)))
        : fc.array(validFor(schema.items ?? {}, trail, world), {
            minLength,
            maxLength: Math.min(schema.maxItems ?? Infinity, minLength + 1),
          });
    }
    case 'boolean':
      return fc.boolean();
    case 'null':
      return fc.constant(null);
    case 'string':
      return textFor(schema, trail, world, known.map(String));
    default: {
      const min = Math.max(1, Math.ceil(schema.minimum ?? 0));
      const numbers = known.map(Number).filter(Number.isInteger);
      return numbers.length > 0 ? fc.constantFrom(...numbers) : fc.integer({ min, max: min + 2 });
    }
  }
}

function objectFor(schema, trail, world) {
  const { properties, required = [], propertyNames, additionalProperties } = schema;
  if (!properties) {
    const names = validFor({ type: 'string', ...propertyNames }, `${trail}.key`, world);
    return fc.dictionary(names, validFor(additionalProperties || {}, trail, world), { maxKeys: 2 });
  }
  const fields = Object.entries(properties).map(([name, field]) => {
    const value = validFor(field, `${trail}.${name}`, world);
    return [name, required.includes(name) ? value : perhaps(value)];
  });
  return fc.record(Object.fromEntries(fields), { noNullPrototype: true });
}

function textFor({ format, pattern, maxLength = 12 }, trail, { owner, colleague, today }, known) {
  const moment = fc.integer({ min: -40, max: 2 }).map((days) => new Date(+today + days * DAY_MS));
  if (format === 'date-time') return moment.map((date) => date.toISOString());
  if (format === 'date') return moment.map((date) => date.toISOString().slice(0, 10));
  if (/(accountId|set-account.*uuid)$/.test(trail)) return fc.constant(owner.accountId);
  if (/(userId|user\/\{id\})$/.test(trail)) return fc.constant(owner.userId);
  if (/users\/\{id\}$/.test(trail)) return fc.constant(colleague.userId);

  const fits = (text) => !pattern || new RegExp(pattern).test(text);
  if (known.some(fits)) return fc.constantFrom(...known.filter(fits));
  if (format === 'uuid') return fc.noBias(fc.uuid({ version: 4 }));
  return fc.stringMatching(
    fits('word') ? new RegExp(`^[g-w]{${Math.min(8, maxLength)}}$`) : new RegExp(pattern),
  );
}
