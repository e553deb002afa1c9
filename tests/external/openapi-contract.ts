import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { referenceFile } from './reference.ts';

/** OpenAPI's `nullable` as JSON Schema. An object that lists its properties may have no others, or a misspelt one would pass. */
function asJsonSchema(node, isPart = false) {
  if (Array.isArray(node)) return node.map((each) => asJsonSchema(each, isPart));
  if (node === null || typeof node !== 'object') return node;
  const { nullable, ...rest } = node;
  const schema = Object.fromEntries(
    Object.entries(rest).map(([key, value]) => [
      key,
      /^(enum|default|example|x-.*)$/.test(key) ? value : asJsonSchema(value, key === 'allOf'),
    ]),
  );
  if (typeof schema.$ref === 'string') schema.$ref = `contract${schema.$ref}`;
  if (schema.properties && !schema.allOf && !isPart) schema.additionalProperties ??= false;
  return nullable === true ? { anyOf: [schema, { type: 'null' }] } : schema;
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
  ajv.addSchema(
    { components: { schemas: document.components?.schemas }, definitions: document.definitions },
    'contract',
  );
  return (what, schema, value) =>
    ajv.validate(schema, value)
      ? []
      : [`${what}: ${ajv.errorsText()} ${JSON.stringify(ajv.errors[0].params)}`];
}

/**
 * Gives a check of exchanges against an OpenAPI 3 or Swagger 2 description. It returns what is wrong
 * with an exchange, or undefined if the description has no such operation.
 */
function operationsOf(file) {
  const document = asJsonSchema(
    JSON.parse(readFileSync(referenceFile(`contracts/${file}`), 'utf8')),
  );
  const [exact, coercing] = [
    validatorFor(document),
    validatorFor(document, { coerceTypes: 'array' }),
  ];
  const base = document.servers?.[0].variables?.basePath?.default ?? '';
  const operations = Object.entries(document.paths)
    // A path of fixed words wins over one with a parameter in their place.
    .sort(([a], [b]) => a.split('{').length - b.split('{').length)
    .map(([path, methods]) => ({
      path,
      methods,
      pattern: new RegExp(`^${base}${path.replace(/\{\w+\}/g, '[^/]+')}$`),
    }));

  function checkRequest(name, { parameters = [], requestBody }, { url, headers, body }) {
    const inQuery = parameters.filter((parameter) => parameter.in === 'query');
    const schemaOf = (parameter) => parameter.schema ?? { ...parameter, required: undefined };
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
      requestBody?.content[type]?.schema ?? parameters.find((each) => each.in === 'body')?.schema;
    if (!schema) return [...problems, `${name} takes no ${type}`];
    const isJson = type === 'application/json';
    return [
      ...problems,
      ...(isJson ? exact : coercing)(
        `${name} body`,
        schema,
        isJson ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body)),
      ),
    ];
  }

  function checkResponse(name, { responses }, { status, body }) {
    const described = responses[status];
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

/** Gives a check against all of a platform's descriptions. A call that none has is wrong, unless it is `undescribed`. */
export function openApiContract(files, undescribed = () => false) {
  const checks = files.map(operationsOf);
  return (exchange) => {
    const { url } = exchange.request;
    if (undescribed(url)) return [];
    const problems = checks.map((check) => check(exchange)).find(Boolean);
    return problems ?? [`${url.pathname} is not described`];
  };
}
