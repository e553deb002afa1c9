import { z } from 'zod';
import { labelFrom, type SchemaNode } from '../../../domain/properties/fields.ts';
import type { Issue, PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../channel-error.ts';
import { issueOf, withoutBlanks, type PropertyClient } from '../properties.ts';
import type { MetaApi } from './api.ts';
import { sendBatch, verdictOn, type Verdict } from './push.ts';

function text(title: string, maxLength: number): SchemaNode {
  return { type: 'string', title, maxLength };
}

function address(title: string): SchemaNode {
  const description = 'A whole address, beginning with https://.';
  return { type: 'string', title, description, pattern: String.raw`^https?://\S+$` };
}

function choice(title: string, ...values: string[]): SchemaNode {
  return { type: 'string', title, enum: values, enumNames: values.map(labelFrom) };
}

/** Meta has no call for a schema: every item has the same fields. They are named here as a batch names them. */
const GROUPS: Record<string, Record<string, SchemaNode>> = {
  Item: {
    title: text('Title', 200),
    description: text('Description', 9999),
    link: address('Page in your shop'),
    image_link: address('Picture'),
    brand: text('Brand', 100),
    condition: choice('Condition', 'new', 'refurbished', 'used'),
    gtin: text('Barcode', 70),
    mpn: text("Manufacturer's part number", 100),
    product_type: text('Your own category', 750),
  },
  Attributes: {
    color: text('Colour', 200),
    size: text('Size', 200),
    material: text('Material', 200),
    pattern: text('Pattern', 100),
    gender: choice('Gender', 'female', 'male', 'unisex'),
    age_group: choice(
      'Age group',
      'adult',
      'all ages',
      'teen',
      'kids',
      'toddler',
      'infant',
      'newborn',
    ),
  },
  'Labels for product sets': Object.fromEntries(
    [0, 1, 2, 3, 4].map((number) => [
      `custom_label_${number}`,
      text(`Custom label ${number}`, 100),
    ]),
  ),
};

const SCHEMA: PropertySchema = {
  title: 'Catalogue item',
  properties: Object.fromEntries(Object.values(GROUPS).flatMap((group) => Object.entries(group))),
  definitions: {},
  required: ['title', 'description', 'link', 'image_link'],
  groups: Object.entries(GROUPS).map(([title, group]) => ({ title, names: Object.keys(group) })),
};

/** The fields that are read under another name than they are written. */
const READ_AS: Partial<Record<string, string>> = {
  title: 'name',
  link: 'url',
  image_link: 'image_url',
  mpn: 'manufacturer_part_number',
};

const item = z.looseObject({
  errors: z
    .array(
      z
        .object({ title: z.string(), description: z.string(), error_priority: z.string() })
        .partial(),
    )
    .default([]),
});

function issuesIn({ errors, warnings }: Verdict): Issue[] {
  return [
    ...Array.from(errors.values(), (message) => issueOf('error', message)),
    ...warnings.map((message) => issueOf('warning', message)),
  ];
}

export function metaProperties(api: MetaApi): PropertyClient {
  const names = Object.keys(SCHEMA.properties);
  return {
    async read({ locator }) {
      const query = {
        fields: [...names.map((name) => READ_AS[name] ?? name), 'errors'].join(','),
        filter: JSON.stringify({ retailer_id: { eq: locator } }),
      };
      const [found] = (await api.get('/products', query, z.object({ data: z.array(item) }))).data;
      if (!found) throw new ChannelError('refused', 'This item is no longer in the catalogue.');
      return {
        productType: 'PRODUCT_ITEM',
        attributes: withoutBlanks(
          Object.fromEntries(names.map((name) => [name, found[READ_AS[name] ?? name]])),
        ),
        issues: found.errors.map(({ title, description, error_priority = '' }) =>
          issueOf(
            error_priority.toLowerCase() === 'high' ? 'error' : 'warning',
            [title, description].filter(Boolean).join(': '),
          ),
        ),
        varying: [],
      };
    },
    schemaOf: () => Promise.resolve(SCHEMA),
    async send({ listing, edits }) {
      // A field that is left out stays, and an empty one is cleared.
      const fields = Object.entries(edits).map(([name, value]) => [name, value ?? ''] as const);
      const answer = await sendBatch(api, [{ ...Object.fromEntries(fields), id: listing.locator }]);
      return { issues: issuesIn(answer), ticket: answer.ticket };
    },
    async outcomeOf(ticket) {
      const verdict = await verdictOn(api, ticket);
      return verdict && issuesIn(verdict);
    },
  };
}
