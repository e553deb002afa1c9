import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { parse as parseYaml } from 'yaml';
import { referenceFile } from './reference.ts';

/** Reads a description in JSON or YAML. */
export function readDescription(file) {
  const text = readFileSync(referenceFile(`contracts/${file}`), 'utf8');
  return file.endsWith('.json') ? JSON.parse(text) : parseYaml(text, { maxAliasCount: -1 });
}

/** Follows `$ref` within a description. */
export function resolved(document, node) {
  if (typeof node?.$ref !== 'string') return node;
  const steps = node.$ref.split('/').slice(1);
  return resolved(
    document,
    steps.reduce((parent, step) => parent?.[step], document),
  );
}

function propertiesOf(document, node) {
  const { properties = {}, allOf = [] } = resolved(document, node) ?? {};
  return [...Object.keys(properties), ...allOf.flatMap((part) => propertiesOf(document, part))];
}

/**
 * OpenAPI's `nullable` as JSON Schema. An object that lists its properties may have no others, or a
 * misspelt one would pass. The parts of an `allOf` stay open, and are closed together.
 */
function asJsonSchema(document, node, isPart = false) {
  if (Array.isArray(node)) return node.map((each) => asJsonSchema(document, each, isPart));
  if (node === null || typeof node !== 'object') return node;
  const { nullable, ...rest } = node;
  const schema = Object.fromEntries(
    Object.entries(rest).map(([key, value]) => [
      key,
      /^(enum|default|examples?|x-.*)$/.test(key)
        ? value
        : asJsonSchema(document, value, key === 'allOf'),
    ]),
  );
  // In OpenAPI 3.0 this is a flag beside `minimum`.
  if (schema.exclusiveMinimum === true) schema.exclusiveMinimum = schema.minimum;
  if (typeof schema.$ref === 'string')
    schema.$ref = `${isPart ? 'parts' : 'contract'}${schema.$ref}`;
  const names = isPart || !schema.allOf ? [] : propertiesOf(document, node);
  if (names.length > 0) schema.propertyNames = { enum: names };
  if (schema.properties && !schema.allOf && !isPart) schema.additionalProperties ??= false;
  return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema;
}

function namedSchemas(document, areParts) {
  const converted = (schemas = {}) =>
    Object.fromEntries(
      Object.entries(schemas).map(([name, schema]) => [
        name,
        asJsonSchema(document, schema, areParts),
      ]),
    );
  return {
    components: { schemas: converted(document.components?.schemas) },
    definitions: converted(document.definitions),
  };
}

/** A form's lists are joined by commas. */
function formIn(body, { properties = {} }) {
  return Object.fromEntries(
    Array.from(new URLSearchParams(body), ([name, value]) => [
      name,
      properties[name]?.type === 'array' ? value.split(',').filter(Boolean) : value,
    ]),
  );
}

function validatorFor(document, options) {
  const ajv = addFormats(
    new Ajv({
      strict: false,
      validateSchema: false,
      unicodeRegExp: false,
      logger: false,
      ...options,
    }),
  );
  ajv.addSchema(namedSchemas(document, false), 'contract');
  ajv.addSchema(namedSchemas(document, true), 'parts');
  const compiled = new Map();
  return (what, schema, value) => {
    if (!compiled.has(what)) compiled.set(what, ajv.compile(asJsonSchema(document, schema)));
    const validate = compiled.get(what);
    if (validate(value)) return [];
    const params = JSON.stringify(validate.errors.at(-1).params);
    return [`${what}: ${ajv.errorsText(validate.errors)} ${params}`];
  };
}

/**
 * Gives a check of exchanges against an OpenAPI 3 or Swagger 2 description. It returns what is wrong
 * with an exchange, or undefined if the description has no such operation.
 */
function operationsOf({ file, basePath, mend }) {
  const document = readDescription(file);
  mend?.(document);
  const follow = (node) => resolved(document, node);
  const [exact, coercing] = [
    validatorFor(document),
    validatorFor(document, { coerceTypes: 'array' }),
  ];
  const base = basePath ?? document.servers?.[0].variables?.basePath?.default ?? '';
  const operations = Object.entries(document.paths)
    // A path of fixed words wins over one with a parameter in their place.
    .sort(([a], [b]) => a.split('{').length - b.split('{').length)
    .map(([path, methods]) => ({
      path,
      methods,
      pattern: new RegExp(`^${(base + path).replace(/\{\w+\}/g, '[^/]+')}$`),
    }));

  function checkRequest(name, { parameters = [], requestBody }, { url, headers, body }) {
    const inQuery = parameters.map(follow).filter((parameter) => parameter.in === 'query');
    const schemaOf = (parameter) =>
      follow(parameter.schema) ?? { ...parameter, required: undefined };
    const isList = (key) =>
      inQuery.some((each) => each.name === key && schemaOf(each).type === 'array');
    const query = Object.fromEntries(
      [...url.searchParams].map(([key, value]) => [key, isList(key) ? value.split(',') : value]),
    );
    const problems = coercing(
      `${name} query`,
      {
        type: 'object',
        properties: Object.fromEntries(inQuery.map((each) => [each.name, schemaOf(each)])),
        required: inQuery.filter((each) => each.required).map((each) => each.name),
        additionalProperties: false,
      },
      query,
    );
    if (body === '') return problems;

    const type = headers['content-type'].split(';')[0];
    const schema =
      follow(requestBody)?.content[type]?.schema ??
      parameters.find((each) => each.in === 'body')?.schema;
    if (!schema) return [...problems, `${name} takes no ${type}`];
    const isJson = type === 'application/json';
    return [
      ...problems,
      ...(isJson ? exact : coercing)(
        `${name} body as ${type}`,
        schema,
        isJson ? JSON.parse(body) : formIn(body, follow(schema)),
      ),
    ];
  }

  function checkResponse(name, { responses }, { status, body }) {
    const described = follow(responses[status]);
    // Platforms leave out the failures that any call can have.
    if (!described) return status >= 400 ? [] : [`${name} never answers ${status}`];
    const schema = described.schema ?? described.content?.['application/json']?.schema;
    return schema && body !== '' ? exact(`${name} answer ${status}`, schema, JSON.parse(body)) : [];
  }

  return ({ request, response }) => {
    const method = request.method.toLowerCase();
    const found = operations.find(
      ({ pattern, methods }) => method in methods && pattern.test(request.url.pathname),
    );
    if (!found) return undefined;
    const [name, operation] = [`${request.method} ${found.path}`, found.methods[method]];
    return [...checkRequest(name, operation, request), ...checkResponse(name, operation, response)];
  };
}

/**
 * Gives a check against all of a platform's descriptions. A call that none has is wrong, unless it is
 * `undescribed`. A description is a file, or a `file` with the `basePath` of its paths and a `mend`
 * that corrects its known faults.
 */
export function openApiContract(files, undescribed = () => false) {
  const checks = files.map((file) => operationsOf(typeof file === 'string' ? { file } : file));
  return (exchange) => {
    const { url } = exchange.request;
    if (undescribed(url)) return [];
    const problems = checks.map((check) => check(exchange)).find(Boolean);
    return problems ?? [`${url.pathname} is not described`];
  };
}
