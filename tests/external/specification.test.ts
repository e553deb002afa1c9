import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PERMISSION_IDS } from '../../src/domain/accounts/permissions.ts';
import { test } from '../support/api-test.ts';
import { referenceFile } from './reference.ts';

// Each name in the specification exists. What it does is left to the other tests.

const specification = readFileSync(referenceFile('spec.md'), 'utf8');

function section(from, until) {
  return specification.slice(specification.indexOf(from), specification.indexOf(until));
}

function sourceUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => /(?<!\.test)\.tsx?$/.test(name))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n');
}

const operationsOf = async (seller) => (await seller.get('/api/openapi.json')).paths;

test('each screen has a route, with its title', () => {
  const rows = [...section('### 2.1', '### 2.2').matchAll(/^\| (\/\S*).*\| (.+) \|$/gm)];
  const routes = `${sourceUnder('src/app/routes')} ${readFileSync('src/app/router.ts', 'utf8')}`;
  const titles = new Map(
    routes.split('createRoute(').map((route) => [
      /path: '(.*?)'/
        .exec(route)?.[1]
        .replace(/\{-\$(\w+)\}/g, '{$1?}')
        .replace(/\$(\w+)/g, '{$1}'),
      /title: '(.*?)'/.exec(route)?.[1] ?? 'not set',
    ]),
  );
  // The time logger is an app of its own, whose two screens its browser test opens.
  const ours = rows.filter(([, path]) => !path.startsWith('/time-logger'));

  expect([rows.length, ours.length]).toEqual([46, 44]);
  expect(ours.map(([, path]) => [path, titles.get(path)])).toEqual(
    ours.map(([, path, title]) => [path, title.replace(' plus the locator', '')]),
  );
});

test('each call is served', async ({ seller }) => {
  const anyParameter = (path) => path.replace(/\{.*?\}/g, '{}');
  const served = Object.entries(await operationsOf(seller)).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${anyParameter(path)}`),
  );
  const text = section('## 7.', '## 8.')
    .replace('{product-name}', 'packhouse')
    .replace('.../remote-properties', '/api/product-listings/{id}/remote-properties');
  const calls = [
    ...text.matchAll(/([A-Z]{3,6}(?: and [A-Z]{3,6})?) (\/api(?:[\w/[\]{}-]|\?\})+)/g),
  ].flatMap(([, methods, path]) => {
    const optional = /\[(\/.*?)\]|(\/\{\w+\?\})/;
    const paths = new Set([path.replace(optional, ''), path.replace(optional, '$1$2')]);
    return methods
      .split(' and ')
      .flatMap((method) => [...paths].map((each) => `${method} ${anyParameter(each)}`));
  });

  expect(calls.length).toBeGreaterThan(120);
  expect(calls.filter((call) => !served.includes(call))).toEqual([]);
});

/** The call whose answer holds each entity, and where. */
const ENTITIES = [
  ['**User**', '/api/auth user'],
  ['**Account**', '/api/auth accounts'],
  ['**Advanced credential**', '/api/user/{id}/credentials credentials'],
  ['**Access token**', '/api/access-tokens tokens'],
  ['**Channel**', '/api/channels/{id} channel'],
  ['**Order**', '/api/orders/{id} order'],
  ['- Order detail', '/api/orders/{id} order.detail'],
  ['- Shipping address', '/api/orders/{id} order.detail.shippingAddress'],
  ['- Order line', '/api/orders/{id} order.lines'],
  ['- Order note', '/api/orders/{id} order.notes'],
  ['**Product**', '/api/products/{id} product'],
  ['- Product detail', '/api/products/{id} product.detail'],
  ['- Listing', '/api/products/{id} product.listings'],
  ['**Calculation**', '/api/calculations calculations'],
  ['**Tag**', '/api/tags tags'],
  ['**Vendor**', '/api/vendors vendors'],
  ['**Purchase order**', '/api/purchase-orders purchaseOrders'],
  ['**Remote listing**', '/api/remote-listings listings.data'],
  ['**Import job per channel**', '/api/remote-listings/status jobs'],
  ['**Customer (recipient) flag**', '/api/recipients/flags flags'],
  ['**Time log task**', '/api-token/time-logs data'],
  ['**Account configuration**', '/api/configurations configs'],
];

function fieldsNamedAfter(heading) {
  const line = section('## 3.', '## 4.')
    .split('\n')
    .find((each) => each.startsWith(heading));
  const [sentence] = line
    .replace(/ \(.*?\)/g, '')
    .split(': ')[1]
    .split('.');
  return sentence
    .replace(/payload fields |usage counts | flag\b| for the current user/g, '')
    .replace('cost precision 3', 'cost_precision')
    .split(/,? and |, /);
}

function propertiesOf(schema) {
  return schema.properties ?? propertiesOf(schema.items ?? schema.anyOf[0]);
}

test("each entity's fields are in the answers that hold it", async ({ seller }) => {
  const operations = await operationsOf(seller);
  const missing = ENTITIES.flatMap(([heading, place]) => {
    const [path, keys] = place.split(' ');
    const answer = operations[path].get.responses[200].content['application/json'].schema;
    const ours = keys
      .split('.')
      .reduce((outer, key) => propertiesOf(outer[key]), answer.properties);
    return fieldsNamedAfter(heading).flatMap((field) =>
      field in ours ? [] : `${heading} ${field}`,
    );
  });
  expect(missing).toEqual([]);
});

test('the permissions have their names and ids', () => {
  const rows = section('## 6.', '## 7.').matchAll(/^\| (\w+) \| (\d+) \|$/gm);
  expect(PERMISSION_IDS).toEqual(
    Object.fromEntries([...rows].map(([, name, id]) => [name, Number(id)])),
  );
});

test('each quoted text is in the source, but for the two features that are said to be unbuilt', () => {
  const source = sourceUnder('src');
  const texts = [...specification.matchAll(/"([^"\n]+)"/g)].map(([, text]) => text);
  const fixedParts = (text) => text.split(/\{(?:field|N|type)\}| X$/).map((part) => part.trim());

  expect(texts.length).toBeGreaterThan(60);
  expect(texts.filter((text) => !fixedParts(text).every((part) => source.includes(part)))).toEqual([
    'The forgot password function has not been implemented yet.',
    'The sign up function has not been implemented yet.',
  ]);
});
