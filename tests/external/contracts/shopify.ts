import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync } from 'node:zlib';
import {
  buildClientSchema,
  executeSync,
  NoDeprecatedCustomRule,
  parse,
  specifiedRules,
  validate,
} from 'graphql';
import { referenceFile } from '../reference.ts';

const introspection = gunzipSync(
  readFileSync(referenceFile('contracts/shopify/admin_2026-07.json.gz')),
);
const schema = buildClientSchema(JSON.parse(introspection).data, { assumeValid: true });

/** The answer is run through Shopify's schema as the query's data. It must come out as it went in. */
export function problemsWith({ query, variables }, data) {
  const document = parse(query);
  const invalid = validate(schema, document, [...specifiedRules, NoDeprecatedCustomRule]);
  if (invalid.length > 0 || !data) return invalid.map(({ message }) => message);

  const replayed = executeSync({
    schema,
    document,
    variableValues: variables,
    rootValue: data,
    fieldResolver: (source, _arguments, _context, { path }) => source[path.key],
    typeResolver: () => 'InventoryItem',
  });
  if (replayed.errors) return replayed.errors.map(({ message }) => message);
  const isSame = isDeepStrictEqual(JSON.parse(JSON.stringify(replayed.data)), data);
  return isSame
    ? []
    : [`The answer to ${query.split(/[({]/)[0]} has other fields than were asked for.`];
}

export function check({ request, response }) {
  if (!request.url.pathname.endsWith('/graphql.json')) return [];
  return problemsWith(JSON.parse(request.body), JSON.parse(response.body).data);
}
