import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { z } from 'zod';
import { config } from '../../../src/domain/wire/config.ts';
import { mutationSchemas } from '../../../src/domain/wire/mutations.ts';
import { timeLogCommands } from '../../../src/domain/wire/time-log.ts';
import { PNG_FILE } from '../images.ts';
import { csvOf, damaged, JUNK_WORDS, PRODUCT_ROWS, SALES_ROWS, spoiledRows } from '../junk.ts';
import { spoiled } from './spoil.ts';
import { perhaps, validFor } from './valid.ts';

const ANSWER_LIMIT_MS = 60_000;

const object = (properties, required = Object.keys(properties)) => ({
  type: 'object',
  properties,
  required,
});
const described = (schema) => z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

function pushesOf(commands, body) {
  return Object.entries(commands).map(([name, schema]) => {
    const { id, at } = body.properties.mutations.items.properties;
    const items = object({ id, at, name: { const: name }, args: described(schema) });
    return [name, object({ ...body.properties, mutations: { type: 'array', items } })];
  });
}

/** Where a body's schema leaves a part open, the schemas that its handler then checks that part by. */
const INNER_SCHEMAS = {
  'POST /api/sync/push': (body) => pushesOf(mutationSchemas, body),
  'POST /api-token/sync/push': (body) => pushesOf(timeLogCommands, body),
  'POST /api/configurations': () =>
    Object.entries(config.shape).map(([name, schema]) => [
      name,
      object({ name: { const: name }, payload: described(schema) }),
    ]),
  'POST /api/channels': (body, { stores }) =>
    stores.map(({ platform: { type, settings } }) => {
      const known = { type: { const: type }, settings: { const: settings } };
      return [type, { ...body, properties: { ...body.properties, ...known } }];
    }),
};

/** What switches features off goes late, and what deletes last, so that the rest have more to work on. */
function turnOf({ method, path }) {
  if (method === 'DELETE') return /shipping.account|channels/.test(path) ? 4 : 2;
  return method !== 'GET' && /configurations|account(.mail)?$|channels/.test(path) ? 3 : 1;
}

/** Each route, or each kind of call that it takes. */
export function targetsOf(operations, demo) {
  return operations
    .flatMap((operation) => {
      const body = operation.requestBody?.content['application/json']?.schema;
      const kinds = INNER_SCHEMAS[operation.name]?.(body, demo);
      return kinds
        ? kinds.map(([kind, body]) => ({ ...operation, body, kind }))
        : { ...operation, body };
    })
    .sort((a, b) => turnOf(a) - turnOf(b));
}

/** The document does not say which routes take a file, so each that takes no JSON is offered one. */
function fileFor({ path }) {
  const picture = readFileSync(PNG_FILE);
  const content = /logo|picture|configurations/.test(path)
    ? fc.oneof(fc.constant(picture), damaged(picture))
    : spoiledRows(/product/.test(path) ? PRODUCT_ROWS : SALES_ROWS).map(csvOf);
  return fc.record({ content, name: fc.constantFrom('sheet.csv', ...JUNK_WORDS) });
}

/** Calls to a route. Most have one part spoiled; every fourth is whole, and gives the rest rows to find. */
export function callsTo(target, world, { seed, numRuns }) {
  const { method, path, parameters = [], body, kind = '' } = target;
  const fields = (place, trailOf) => {
    const own = parameters.filter((parameter) => parameter.in === place);
    const values = own.map(({ name, schema, required }) => {
      const value = validFor(schema, trailOf(name), world);
      return [name, required || name === 'wait' ? value : perhaps(value)];
    });
    return fc.record(Object.fromEntries(values));
  };
  const upTo = (name) =>
    name === 'id' ? `${path.split('{id}')[0]}{id}` : `${path.split('{')[0]}.${name}`;

  const valid = fc.record({
    params: fields('path', upTo),
    query: fields('query', (name) => `${path}.${name}`),
    body: body ? validFor(body, `${path}.${kind}`, world) : fc.constant(undefined),
  });
  const files = !body && method === 'POST' ? fc.option(fileFor(target)) : fc.constant(null);
  return fc
    .sample(fc.tuple(valid, spoiled(valid), files), { seed, numRuns, unbiased: true })
    .map(([whole, junk, file], index) => ({ ...(index % 4 === 3 ? whole : junk), file }));
}

/** As a program that does not check its text would send it: half a character becomes broken UTF-8. */
function inAddress(value) {
  const text = typeof value === 'string' ? value : String(JSON.stringify(value));
  return text.isWellFormed() ? encodeURIComponent(text.slice(0, 1500)) : '%ED%A0%80';
}

export async function send(client, { method, path }, { params, query, body, file }) {
  const search = Object.entries(query)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${inAddress(value)}`);
  const address = `${path.replace(/\{(\w+)\}/g, (_, name) => inAddress(params[name]))}?${search.join('&')}`;
  const form = new FormData();
  if (file) form.set('file', new Blob([file.content]), file.name);

  const response = await client.fetch(address, {
    method,
    headers: {
      'x-csrf-token': client.csrfToken,
      connection: 'keep-alive',
      ...(body !== undefined && { 'content-type': 'application/json' }),
    },
    body: file ? form : JSON.stringify(body),
    signal: AbortSignal.timeout(ANSWER_LIMIT_MS),
  });
  const isStream = response.headers.get('content-type') === 'text/event-stream';
  return {
    status: response.status,
    text: isStream ? String(await response.body.cancel()) : await response.text(),
  };
}
