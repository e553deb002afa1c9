import { readDescription } from '../openapi-contract.ts';

// Meta describes its API by lists of edges, parameters, fields and enums, and not by schemas.
const NODES = Object.fromEntries(
  ['ProductCatalog', 'ProductItem', 'ProductItemError', 'CheckBatchRequestStatus'].map((name) => [
    name,
    readDescription(`meta/${name}.json`),
  ]),
);
const ENUMS = new Map(
  readDescription('meta/enum_types.json').map(({ name, values }) => [name, values]),
);

/** Every edge takes these. */
const COMMON_PARAMETERS = ['fields', 'limit', 'after'];
/** A batch's items are not described. They have an item's fields, these under other names. */
const READ_AS = {
  id: 'retailer_id',
  title: 'name',
  link: 'url',
  image_link: 'image_url',
  mpn: 'manufacturer_part_number',
};
const PLAIN_TYPES = { string: 'string', int: 'number', bool: 'boolean' };

const fieldOf = (node, name) => NODES[node].fields.find((field) => field.name === name);

function checkValue(where, type, value) {
  const entry = /^list<(.*)>$/.exec(type)?.[1];
  if (entry) return value.flatMap((each) => checkValue(where, entry, each));
  if (type in NODES) return checkNode(type, value);
  // A batch clears a field with an empty text.
  if (ENUMS.has(type))
    return [...ENUMS.get(type), ''].includes(value) ? [] : [`${where} cannot be ${value}`];
  return typeof value === (PLAIN_TYPES[type] ?? 'object') ? [] : [`${where} is not a ${type}`];
}

function checkNode(node, values) {
  return Object.entries(values).flatMap(([name, value]) => {
    const field = fieldOf(node, name);
    return field ? checkValue(`${node}.${name}`, field.type, value) : [`${node} has no ${name}`];
  });
}

function checkBatch({ requests }) {
  return requests.flatMap(({ data }) => [
    ...Object.values(READ_AS).flatMap((name) => (name in data ? [`A batch takes no ${name}`] : [])),
    ...checkNode(
      'ProductItem',
      Object.fromEntries(
        Object.entries(data).map(([name, value]) => [READ_AS[name] ?? name, value]),
      ),
    ),
  ]);
}

export function check({ request: { method, url, body }, response }) {
  const [, , , edge] = url.pathname.split('/');
  const operation = edge
    ? NODES.ProductCatalog.apis.find((api) => api.endpoint === edge && api.method === method)
    : { return: 'ProductCatalog', params: [] };
  if (!operation) return [`${method} ${edge} is not described`];

  const given = { ...Object.fromEntries(url.searchParams), ...(body && JSON.parse(body)) };
  const known = [...COMMON_PARAMETERS, ...operation.params.map(({ name }) => name)];
  const problems = [
    ...Object.keys(given).flatMap((name) =>
      known.includes(name) ? [] : `${edge} takes no ${name}`,
    ),
    ...operation.params.flatMap(({ name, required }) =>
      required && !(name in given) ? `${edge} needs ${name}` : [],
    ),
    ...(given.fields?.split(',') ?? []).flatMap((name) =>
      fieldOf(operation.return, name) ? [] : `${operation.return} has no ${name}`,
    ),
  ];
  // A batch's receipt is not described either.
  if (edge === 'items_batch') return [...problems, ...checkBatch(given)];
  if (response.status !== 200) return problems;
  const answer = JSON.parse(response.body);
  return [
    ...problems,
    ...(edge ? answer.data : [answer]).flatMap((node) => checkNode(operation.return, node)),
  ];
}
