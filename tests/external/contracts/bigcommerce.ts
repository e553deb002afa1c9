import { openApiContract, resolved } from '../openapi-contract.ts';

function mendOrders({ paths }) {
  for (const path of [
    '/orders',
    '/orders/{order_id}/products',
    '/orders/{order_id}/shipping_addresses',
  ])
    paths[path].get.responses[204] = {};
  // Its text allows a direction after the field, and its list of values does not.
  paths['/orders'].get.parameters = paths['/orders'].get.parameters.filter(
    ({ $ref }) => !$ref.endsWith('/sort'),
  );
  paths['/orders'].get.parameters.push({
    name: 'sort',
    in: 'query',
    schema: { enum: ['date_modified:asc'] },
  });
}

/** `include=variants` is described, and the variants that it adds are not. */
function mendProducts({ components: { schemas } }) {
  const variants = { type: 'array', items: { $ref: '#/components/schemas/productVariant_Full' } };
  schemas.product_Full.allOf.push({ properties: { variants } });
}

/** The filter takes a list. */
function mendInventory(document) {
  const parameters = document.paths['/inventory/items'].get.parameters.map((each) =>
    resolved(document, each),
  );
  const filter = parameters.find(({ name }) => name === 'product_id:in');
  filter.schema = { type: 'array', items: filter.schema };
}

/** A store may have no webhooks. */
function mendWebhooks({ components: { responses } }) {
  delete responses.webhooks_Resp.content['application/json'].schema.properties.data.minItems;
}

const described = (version, file, mend?) => ({
  file: `bigcommerce/${file}.yml`,
  basePath: `/stores/{store_hash}/${version}`,
  mend,
});

export const check = openApiContract([
  described('v2', 'orders.v2.oas2', mendOrders),
  described('v2', 'store_information.v2'),
  described('v3', 'products_catalog.v3', mendProducts),
  described('v3', 'product-variants_catalog.v3'),
  described('v3', 'inventory.v3', mendInventory),
  described('v3', 'locations.v3'),
  described('v3', 'webhooks.v3', mendWebhooks),
]);
