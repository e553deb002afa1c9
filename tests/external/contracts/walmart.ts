import { openApiContract } from '../openapi-contract.ts';

const answerOf = (operation) => operation.responses[200].content['application/json'];
const wrapped = (name, schema) => ({ type: 'object', properties: { [name]: schema } });

/** Where Walmart's schemas and its own examples disagree, the simulator follows the examples. */
const MENDS = {
  authentication: undefined,
  inventory: undefined,
  feeds: undefined,
  orders({ paths }) {
    const list = paths['/v3/orders'].get;
    const { items } = answerOf(list).schema.properties.list.properties.elements.properties.order;
    answerOf(paths['/v3/orders/{purchaseOrderId}'].get).schema = wrapped('order', items);
    // It comes in Walmart's own cursor.
    list.parameters.push({ name: 'poIndex', in: 'query', schema: { type: 'string' } });
  },
  items({ paths }) {
    const item = answerOf(paths['/v3/items'].get).schema.properties.ItemResponse.items;
    const { properties } = item.properties.variantGroupInfo;
    properties.groupingAttributes = { type: 'array', items: properties.groupingAttributes };
  },
  prices({ paths }) {
    const answer = answerOf(paths['/v3/price'].put);
    answer.schema = wrapped('ItemPriceResponse', answer.schema);
  },
};

export const check = openApiContract(
  Object.entries(MENDS).map(([name, mend]) => ({
    file: `walmart/walmart-marketplace-${name}-openapi-original.yml`,
    mend,
  })),
  // This feed is newer than the description.
  ({ searchParams }) => searchParams.get('feedType') === 'PRICE_AND_PROMOTION',
);
