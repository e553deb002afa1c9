import { z } from 'zod';
import type { SchemaNode } from '../../../domain/properties/fields.ts';
import type { PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../channel-error.ts';
import { withQuery } from '../http.ts';
import { textAmong } from '../properties.ts';
import type { EbayApi } from './api.ts';

/** Keeps an aspect's name apart from the listing's own fields. */
export const ASPECT = 'aspect:';

const LIMITS = { title: 80, value: 65, values: 30 };

const aspect = z.object({
  localizedAspectName: z.string(),
  aspectConstraint: z
    .object({
      aspectRequired: z.boolean(),
      aspectUsage: z.string(),
      aspectMode: z.string(),
      aspectDataType: z.string(),
      aspectMaxLength: z.number(),
      itemToAspectCardinality: z.string(),
    })
    .partial()
    .default({}),
  aspectValues: z.array(z.object({ localizedValue: z.string() })).default([]),
});
type Aspect = z.output<typeof aspect>;

/** A listing's type is its site's category tree and its category there, as in `0/20625`. */
export async function schemaOf(api: EbayApi, productType: string): Promise<PropertySchema> {
  const [, tree, category_id] = /^(\d+)\/(\d+)$/.exec(productType) ?? [];
  if (!tree) throw new ChannelError('refused', `eBay has no category ${productType}.`);
  const path = `/commerce/taxonomy/v1/category_tree/${tree}/get_item_aspects_for_category`;
  // A category without aspects answers 204.
  const { aspects } = await api.rest(
    withQuery(path, { category_id }),
    z.object({ aspects: z.array(aspect).default([]) }).prefault({}),
  );

  const namesWhere = (holds: (rules: Aspect['aspectConstraint']) => boolean): string[] =>
    aspects.filter((each) => holds(each.aspectConstraint)).map(nameOf);
  const required = namesWhere(({ aspectRequired }) => aspectRequired === true);
  return {
    properties: {
      title: { type: 'string', title: 'Title', maxLength: LIMITS.title },
      ...Object.fromEntries(aspects.map((each) => [nameOf(each), nodeOf(each)])),
    },
    definitions: {},
    required: ['title', ...required],
    groups: [
      { title: 'Listing', names: ['title'] },
      { title: 'Required item specifics', names: required },
      {
        title: 'Recommended item specifics',
        names: namesWhere(({ aspectUsage }) => aspectUsage === 'RECOMMENDED'),
      },
      { title: 'More item specifics', names: aspects.map(nameOf) },
    ],
  };
}

function nameOf({ localizedAspectName }: Aspect): string {
  return ASPECT + localizedAspectName;
}

function nodeOf({ localizedAspectName, aspectConstraint, aspectValues }: Aspect): SchemaNode {
  const { aspectMode, aspectDataType, aspectMaxLength, itemToAspectCardinality } = aspectConstraint;
  const values = aspectValues.map(({ localizedValue }) => localizedValue);
  const isNumber = aspectDataType === 'NUMBER';
  return {
    type: 'array',
    title: localizedAspectName,
    description: isNumber ? 'A number.' : undefined,
    maxItems: itemToAspectCardinality === 'MULTI' ? LIMITS.values : 1,
    items: {
      ...textAmong(values, aspectMode !== 'SELECTION_ONLY'),
      maxLength: aspectMaxLength ?? LIMITS.value,
      pattern: isNumber ? String.raw`^-?\d+([.,]\d+)?$` : undefined,
    },
  };
}
