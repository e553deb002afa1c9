import { decodeHTML } from 'entities';
import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import { entriesIn, textOf } from '../../../domain/properties/values.ts';
import type { Issue } from '../../../domain/wire/remote-properties.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import {
  issueOf,
  withoutBlanks,
  type ListingAddress,
  type PropertyChange,
  type PropertyClient,
  type Reading,
} from '../properties.ts';
import type { EtsyApi } from './api.ts';
import { inventory } from './inventory.ts';
import { propertyValue } from './records.ts';
import {
  LISTING_FIELDS,
  propertiesOf,
  PROPERTY,
  schemaOf,
  type TaxonomyProperty,
} from './taxonomy.ts';

/** Etsy escapes what it shows, and not what it takes. */
const escaped = z.string().transform((text) => decodeHTML(text));

const listingFields = z.object({
  taxonomy_id: z.int(),
  title: escaped,
  description: escaped.nullish(),
  tags: z.array(escaped).nullish(),
  materials: z.array(escaped).nullish(),
});

const chosen = z.object({ values: z.array(z.string()), scale_id: z.int().optional() });

const listingPath = ({ locator }: ListingAddress): string =>
  `/listings/${Number.parseInt(locator)}`;

export function etsyProperties(api: EtsyApi): PropertyClient {
  return {
    read: (listing) => read(api, listing),
    schemaOf: (taxonomyId) => schemaOf(api, taxonomyId),
    send: async (change) => ({ issues: await send(api, change) }),
  };
}

async function read(api: EtsyApi, address: ListingAddress): Promise<Reading> {
  const path = listingPath(address);
  const { products, listing } = await api.call(
    'GET',
    `${path}/inventory?includes=Listing`,
    inventory.extend({ listing: listingFields }),
  );
  const { results } = await api.call(
    'GET',
    `${await api.shopPath()}${path}/properties`,
    z.object({ results: z.array(propertyValue.extend({ values: z.array(escaped) })) }),
  );

  const { taxonomy_id, ...fields } = listing;
  const properties = results.map(
    ({ property_id, values, scale_id }) =>
      [`${PROPERTY}${property_id}`, { values, ...(scale_id && { scale_id }) }] as const,
  );
  const varying = products.flatMap(({ property_values }) =>
    property_values.map(({ property_id }) => `${PROPERTY}${property_id}`),
  );
  return {
    productType: String(taxonomy_id),
    attributes: withoutBlanks({ ...fields, ...Object.fromEntries(properties) }),
    varying: unique(varying),
  };
}

/** Each property is a call of its own, so one that is refused keeps no other back. The inventory is never written. */
async function send(api: EtsyApi, { listing, live, edits }: PropertyChange): Promise<Issue[]> {
  const path = `${await api.shopPath()}${listingPath(listing)}`;
  const fields = Object.entries(edits).filter(([name]) => name in LISTING_FIELDS);
  const issues: Issue[] = [];
  async function attempt(field: string | undefined, call: () => Promise<unknown>): Promise<void> {
    try {
      await call();
    } catch (error) {
      if (!isFault(error, 'refused')) throw error;
      issues.push(issueOf('error', error.message, field));
    }
  }

  if (fields.length > 0) {
    const form = new URLSearchParams(
      fields.map(([name, value]): [string, string] => [name, joined(value)]),
    );
    await attempt(fields.length === 1 ? fields[0]?.[0] : undefined, () =>
      api.call('PATCH', path, z.unknown(), form),
    );
  }
  if (fields.length === Object.keys(edits).length) return issues;

  for (const property of await propertiesOf(api, live.productType)) {
    const name = `${PROPERTY}${property.property_id}`;
    const own = `${path}/properties/${property.property_id}`;
    if (edits[name] === undefined) continue;
    await attempt(name, () =>
      edits[name] === null
        ? api.call('DELETE', own, z.unknown())
        : api.call('PUT', own, z.unknown(), formOf(property, chosen.parse(edits[name]))),
    );
  }
  return issues;
}

function joined(value: unknown): string {
  return Array.isArray(value) ? entriesIn(value).map(textOf).join(',') : textOf(value);
}

/** One name can stand for a value in each scale, as a shoe size does. */
function formOf(
  { possible_values }: TaxonomyProperty,
  { values, scale_id }: z.output<typeof chosen>,
): URLSearchParams {
  const ids = values.flatMap((name) => {
    const named = possible_values.filter((each) => each.name === name);
    const found = named.find((each) => (each.scale_id ?? scale_id) === scale_id);
    if (named.length > 0 && !found)
      throw new ChannelError('refused', `Etsy has no ${name} in that scale.`);
    return found?.value_id ?? [];
  });
  return new URLSearchParams({
    value_ids: joined(ids),
    values: joined(values),
    ...(scale_id && { scale_id: String(scale_id) }),
  });
}
