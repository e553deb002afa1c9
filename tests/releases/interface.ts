import { z } from 'zod';
import { mutationSchemas } from '../../src/domain/wire/mutations.ts';
import { timeLogCommands } from '../../src/domain/wire/time-log.ts';
import { packhouseCommand } from '../../src/server/cli/program.ts';

function wordsOf(command, above = '') {
  const name = `${above}${command.name()}`;
  const options = command.options.flatMap(({ long, envVar }) => [long, envVar ?? []].flat());
  return [
    name,
    ...options.map((option) => `${name} ${option}`),
    ...command.commands.flatMap((each) => wordsOf(each, `${name} `)),
  ];
}

/** All that a program can be written against: routes, queued commands, and the command line. */
export async function interfaceOf(client) {
  const queued = Object.entries({ ...mutationSchemas, ...timeLogCommands });
  return {
    openapi: await client.get('/api/openapi.json'),
    mutations: Object.fromEntries(
      queued.map(([name, schema]) => [name, z.toJSONSchema(schema, { io: 'input' })]),
    ),
    commandLine: wordsOf(packhouseCommand()),
  };
}

const choicesOf = (schema) =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ??
  [schema.type].flat().map((type) => ({ ...schema, type }));
const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const fits = (narrow, wide) =>
  !wide || narrow === wide || (narrow === 'integer' && wide === 'number');

/** Each choice on the one side must have a match on the other. */
function acrossChoices(from, to, at, compare) {
  return choicesOf(from).flatMap((choice) => {
    const tries = choicesOf(to).filter(({ type }) => fits(choice.type, type));
    const found = tries.map((other) => compare(choice, other));
    return found.sort((a, b) => a.length - b.length)[0] ?? `${at} has another type`;
  });
}

function inParts(before, now, at, compare) {
  const fields = Object.entries(before.properties ?? {}).flatMap(([name, field]) =>
    now.properties?.[name]
      ? compare(field, now.properties[name], `${at}.${name}`)
      : `${at}.${name} is gone`,
  );
  const members = ['items', 'additionalProperties'].flatMap((key) =>
    before[key] && now[key] ? compare(before[key], now[key], `${at}[]`) : [],
  );
  return [...fields, ...members];
}

const requiredOnlyBy = (one, other) =>
  (one.required ?? []).filter((name) => !other.required?.includes(name));

/** Whatever was accepted must still be. */
function inRequest(oldSchema, newSchema, at) {
  return acrossChoices(oldSchema, newSchema, at, (before, now) => {
    const narrowed = [
      ...['maximum', 'maxLength', 'maxItems'].filter((key) => now[key] < (before[key] ?? Infinity)),
      ...['minimum', 'minLength', 'minItems'].filter(
        (key) => now[key] > (before[key] ?? -Infinity),
      ),
    ];
    const refused = (valuesOf(before) ?? ['any value']).filter(
      (value) => valuesOf(now)?.includes(value) === false,
    );
    return [
      ...narrowed.map((key) => `${at} has a tighter ${key}`),
      ...refused.map((value) => `${at} no longer takes ${value}`),
      ...requiredOnlyBy(now, before).map((name) => `${at}.${name} is now required`),
      ...inParts(before, now, at, inRequest),
    ];
  });
}

/** Whatever was answered must still be. An answer may gain fields and values. */
function inAnswer(oldSchema, newSchema, at) {
  return acrossChoices(newSchema, oldSchema, at, (now, before) => [
    ...requiredOnlyBy(before, now)
      .filter((name) => now.properties?.[name])
      .map((name) => `${at}.${name} may now be missing`),
    ...inParts(before, now, at, inAnswer),
  ]);
}

const jsonOf = (part) => part?.content?.['application/json']?.schema ?? {};

function requestOf({ parameters = [], requestBody }) {
  return {
    properties: {
      body: jsonOf(requestBody),
      ...Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    },
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
}

function inOperation(before, now, at) {
  if (!now) return `${at} is gone`;
  const [oldAccess, newAccess] = [before, now].map((each) =>
    JSON.stringify([each['x-access'], each.security]),
  );
  return [
    ...(oldAccess === newAccess ? [] : [`${at} lets others in`]),
    ...inRequest(requestOf(before), requestOf(now), `${at} request`),
    ...inAnswer(jsonOf(before.responses[200]), jsonOf(now.responses[200]), `${at} answer`),
  ];
}

/** A sentence for each way in which a program written against `before` could fail with `now`. */
export function breaksBetween(before, now) {
  return [
    ...Object.entries(before.openapi.paths).flatMap(([path, methods]) =>
      Object.entries(methods).flatMap(([method, operation]) =>
        inOperation(
          operation,
          now.openapi.paths[path]?.[method],
          `${method.toUpperCase()} ${path}`,
        ),
      ),
    ),
    ...Object.entries(before.mutations).flatMap(([name, schema]) =>
      now.mutations[name] ? inRequest(schema, now.mutations[name], name) : `${name} is gone`,
    ),
    ...before.commandLine
      .filter((words) => !now.commandLine.includes(words))
      .map((words) => `${words} is gone`),
  ];
}
