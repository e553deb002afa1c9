import { openApiContract } from '../openapi-contract.ts';

/** The description refers to schemas that it lacks. */
function mend(document) {
  const { schemas } = document.components;
  for (const [, name] of JSON.stringify(document).matchAll(/"#\/components\/schemas\/(\w+)"/g))
    schemas[name] ??= {};
}

export const check = openApiContract([{ file: 'square/api.json', mend }]);
