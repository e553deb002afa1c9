import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { readDescription } from '../openapi-contract.ts';

// There is no description of the vendor's own, only a third party's schemas of answers from live sites.
// They cover no write, so only the simulator checks those.
const ajv = addFormats(new Ajv2020({ strict: false, logger: false }));
for (const name of ['list-orders', 'get-order', 'list-products', 'get-or-adjust-inventory']) {
  const schema = readDescription(`squarespace/schemas/${name}.schema.json`);
  // The same party's samples have orders without an address.
  if (schema.$defs.address) schema.$defs.address.type = ['object', 'null'];
  ajv.addSchema({ ...schema, $id: name });
}

const item = { $ref: 'get-or-adjust-inventory#/$defs/inventoryItem' };
const CALLS = [
  [/^GET \/1\.0\/authorization\/website$/, true],
  [/^GET \/1\.0\/commerce\/orders$/, { $ref: 'list-orders#/properties/output' }],
  [/^GET \/1\.0\/commerce\/orders\/[^/]+$/, { $ref: 'get-order#/properties/output' }],
  [/^POST \/1\.0\/commerce\/orders\/[^/]+\/fulfillments$/, true],
  [/^GET \/v2\/commerce\/products$/, { $ref: 'list-products#/properties/output' }],
  [
    /^POST \/v2\/commerce\/products\/[^/]+\/variants\/[^/]+$/,
    { $ref: 'list-products#/$defs/variant' },
  ],
  [
    /^GET \/1\.0\/commerce\/inventory$/,
    { $ref: 'get-or-adjust-inventory#/$defs/getInventoryOutput' },
  ],
  [
    /^GET \/1\.0\/commerce\/inventory\/[^/]+$/,
    { required: ['inventory'], properties: { inventory: { items: item } } },
  ],
  [/^POST \/1\.0\/commerce\/inventory\/adjustments$/, true],
];

export function check({ request: { method, url }, response: { status, body } }) {
  const call = `${method} ${url.pathname}`;
  const [, schema] = CALLS.find(([pattern]) => pattern.test(call)) ?? [];
  if (!schema) return [`${call} is not described`];
  return status !== 200 || ajv.validate(schema, JSON.parse(body))
    ? []
    : [`${call}: ${ajv.errorsText()}`];
}
