import { expect, test } from 'vitest';
import { z } from 'zod';
import { mutationSchemas } from './mutations.ts';
import { pullPage, pullRequest, pushAnswer, pushRequest } from './sync.ts';

/** Every field's path, with `?` where it may be absent. */
function fieldsOf(schema, path) {
  const branches = schema.anyOf ?? (schema.items ? [schema.items] : []);
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [
    `${path}.${name}${schema.required?.includes(name) ? '' : '?'}${field.type ? `: ${field.type}` : ''}`,
    ...fieldsOf(field, `${path}.${name}`),
  ]);
  return [...own, ...branches.flatMap((branch) => fieldsOf(branch, path))];
}

// Devices run old versions for weeks, and their outboxes hold old commands. If this fails, check
// that the change only adds something optional before you update the snapshot.
test('what devices and the server say to each other has not changed unawares', async () => {
  const schemas = { pushRequest, pushAnswer, pullRequest, pullPage, ...mutationSchemas };
  const fields = Object.entries(schemas).flatMap(([name, schema]) =>
    fieldsOf(z.toJSONSchema(schema, { io: 'input' }), name),
  );
  await expect(`${fields.join('\n')}\n`).toMatchFileSnapshot('./wire-format.snapshot.txt');
});
