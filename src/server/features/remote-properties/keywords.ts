import { z } from 'zod';
import type { SchemaNode } from '../../../domain/properties/fields.ts';
import type { PropertySchema } from '../../../domain/wire/remote-properties.ts';

/** A node that does not fit is emptied, so that it costs only its own field. */
const node: z.ZodType<SchemaNode> = z.lazy(() => keywords.catch({}));
const nodes = z.record(z.string(), node);

const keywords = z
  .object({
    $ref: z.string(),
    type: z.string(),
    title: z.string(),
    description: z.string(),
    default: z.unknown(),
    editable: z.boolean(),
    hidden: z.boolean(),
    enum: z.array(z.union([z.string(), z.number(), z.boolean()])),
    enumNames: z.array(z.string()),
    anyOf: z.array(node),
    pattern: z.string(),
    minLength: z.number(),
    maxLength: z.number(),
    minUtf8ByteLength: z.number(),
    maxUtf8ByteLength: z.number(),
    minimum: z.number(),
    maximum: z.number(),
    items: node,
    minItems: z.number(),
    maxItems: z.number(),
    minUniqueItems: z.number(),
    maxUniqueItems: z.number(),
    selectors: z.array(z.string()),
    properties: nodes,
    required: z.array(z.string()),
  })
  .partial();

/** A platform's schema with only the keywords that a form can use, each of its proper type. */
export function withKnownKeywords(schema: PropertySchema): PropertySchema {
  const { properties, definitions } = schema;
  return { ...schema, properties: nodes.parse(properties), definitions: nodes.parse(definitions) };
}
