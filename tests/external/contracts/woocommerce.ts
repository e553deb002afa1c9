import { openApiContract } from '../openapi-contract.ts';

const KEYS_AND_ROUTE = [
  'rest_route',
  'consumer_key',
  'consumer_secret',
  ...['consumer_key', 'nonce', 'signature_method', 'timestamp', 'signature'].map(
    (name) => `oauth_${name}`,
  ),
].map((name) => ({ name, in: 'query', schema: { type: 'string' } }));

const json = (schema) => ({ content: { 'application/json': { schema } } });
const updates = (items) => ({ type: 'object', properties: { update: { type: 'array', items } } });

/** A batch's items are those of the single update, with their ids. */
function batchOf({ requestBody, responses }) {
  const { properties } = requestBody.content['application/json'].schema;
  const id = { type: 'integer' };
  const failed = { properties: { id, error: { type: 'object' } } };
  const echo = { anyOf: [responses[200].content['application/json'].schema, failed] };
  return {
    requestBody: json(updates({ properties: { ...properties, id }, required: ['id'] })),
    responses: { 200: json({ anyOf: [updates(echo), { type: 'array', maxItems: 0 }] }) },
  };
}

/** The description is a third party's export from a store of 2021. These are its gaps. */
function mend({ paths, components: { schemas } }) {
  paths['/products/batch'] = { post: batchOf(paths['/products/{id}'].put) };
  paths['/products/{product_id}/variations/batch'] = {
    post: batchOf(paths['/products/{product_id}/variations/{id}'].put),
  };
  for (const { responses } of [paths['/webhooks'].post, paths['/orders/{order_id}/notes'].post])
    responses[201] = responses[200];
  for (const operation of Object.values(paths).flatMap(Object.values))
    operation.parameters = [...(operation.parameters ?? []), ...KEYS_AND_ROUTE];

  for (const { properties } of [schemas.product, schemas.product_variation]) {
    properties.stock_quantity.nullable = true;
    properties.global_unique_id = { type: 'string' };
  }
  schemas.product_variation.properties.manage_stock = { enum: [true, false, 'parent'] };
  const order = schemas.shop_order.properties;
  order.status = { type: 'string' };
  order.date_completed_gmt.nullable = true;
  order.line_items.items.properties.product_id = { type: 'integer' };
}

const described = openApiContract([
  { file: 'woocommerce/woocommerce-openapi-3.0.x.yml', basePath: '/wp-json/wc/v3', mend },
]);

/** A firewall's page is no answer of WooCommerce's. */
export const check = (exchange) =>
  exchange.response.contentType.startsWith('text/html') ? [] : described(exchange);
