import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import type { SchemaNode } from '../../../domain/properties/fields.ts';
import type { PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../channel-error.ts';
import { textAmong } from '../properties.ts';
import type { EtsyApi } from './api.ts';

/** Keeps a property's id apart from the listing's own fields. */
export const PROPERTY = 'property:';

function wordList(title: string, description: string, maxLength: number, signs = ''): SchemaNode {
  const pattern = String.raw`^[\p{L}\p{Nd}\p{Zs}${signs}]*$`;
  const items = { type: 'string', maxLength, pattern };
  return { type: 'array', title, description, maxItems: 13, items };
}

export const LISTING_FIELDS: Record<string, SchemaNode> = {
  title: {
    type: 'string',
    title: 'Title',
    description: 'Letters, digits and punctuation, with each of % : & + once at most.',
    maxLength: 140,
    pattern: String.raw`^(?!.*([%:&+]).*\1)[\p{L}\p{Nd}\p{P}\p{Sm}\p{Zs}™©®]*$`,
  },
  description: { type: 'string', title: 'Description', maxLength: 102_400 },
  tags: wordList('Tags', 'Letters, digits, spaces, hyphens and apostrophes.', 20, "'™©®-"),
  materials: wordList('Materials', 'Letters, digits and spaces.', 45),
};

const taxonomyProperty = z.object({
  property_id: z.int(),
  display_name: z.string(),
  is_required: z.boolean().default(false),
  supports_attributes: z.boolean().default(false),
  is_multivalued: z.boolean().default(false),
  max_values_allowed: z.int().nullish(),
  scales: z.array(z.object({ scale_id: z.int(), display_name: z.string() })).default([]),
  possible_values: z
    .array(z.object({ value_id: z.int().nullish(), name: z.string(), scale_id: z.int().nullish() }))
    .default([]),
});
export type TaxonomyProperty = z.output<typeof taxonomyProperty>;

export async function propertiesOf(api: EtsyApi, taxonomyId: string): Promise<TaxonomyProperty[]> {
  if (!/^\d+$/.test(taxonomyId))
    throw new ChannelError('refused', `Etsy has no category ${taxonomyId}.`);
  const { results } = await api.call(
    'GET',
    `/seller-taxonomy/nodes/${taxonomyId}/properties`,
    z.object({ results: z.array(taxonomyProperty) }),
  );
  return results.filter(({ supports_attributes }) => supports_attributes);
}

export async function schemaOf(api: EtsyApi, taxonomyId: string): Promise<PropertySchema> {
  const properties = await propertiesOf(api, taxonomyId);
  const nameOf = ({ property_id }: TaxonomyProperty): string => `${PROPERTY}${property_id}`;
  return {
    properties: {
      ...LISTING_FIELDS,
      ...Object.fromEntries(properties.map((each) => [nameOf(each), nodeOf(each)])),
    },
    definitions: {},
    required: ['title', 'description', ...properties.filter((p) => p.is_required).map(nameOf)],
    groups: [
      { title: 'Listing', names: Object.keys(LISTING_FIELDS) },
      { title: 'Attributes', names: properties.map(nameOf) },
    ],
  };
}

function nodeOf(property: TaxonomyProperty): SchemaNode {
  const { display_name, is_multivalued, max_values_allowed, scales, possible_values } = property;
  const names = unique(possible_values.map(({ name }) => name));
  const values = {
    type: 'array',
    title: 'Value',
    maxItems: is_multivalued ? (max_values_allowed ?? undefined) : 1,
    // Values travel joined by commas, so one that has no id cannot hold any.
    items: names.length > 0 ? textAmong(names, false) : { type: 'string', pattern: '^[^,]*$' },
  };
  const scale_id = {
    type: 'integer',
    title: 'Scale',
    enum: scales.map((scale) => scale.scale_id),
    enumNames: scales.map((scale) => scale.display_name),
  };
  const properties = { values, ...(scales.length > 0 && { scale_id }) };
  return { type: 'object', title: display_name, properties, required: Object.keys(properties) };
}
