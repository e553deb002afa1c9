import { z } from 'zod';
import type { Attributes, Issue, PropertySchema } from '../../../domain/wire/remote-properties.ts';
import { ChannelError } from '../channel-error.ts';
import { identifier } from '../fields.ts';
import { callJson, withQuery } from '../http.ts';
import {
  issueOf,
  type ListingAddress,
  type PropertyChange,
  type PropertyClient,
} from '../properties.ts';
import { AMAZON, type AmazonApi } from './api.ts';

/** The attributes that hold the quantity and the price. */
const PUSHED = ['fulfillment_availability', 'purchasable_offer'];

const named = z.record(z.string(), z.unknown());

const issues = z
  .array(
    z
      .object({
        severity: z.string(),
        message: z.string(),
        attributeNames: z.array(z.string()).default([]),
      })
      .transform(({ severity, message, attributeNames: [name] }) =>
        issueOf(severity === 'ERROR' ? 'error' : 'warning', message, name),
      ),
  )
  .default([]);

const item = z.object({
  summaries: z.array(z.object({ productType: identifier })).default([]),
  attributes: named.default({}),
  issues,
});

const definition = z.object({
  displayName: z.string(),
  schema: z.object({
    link: z.object({ resource: z.url({ protocol: /^https$/ }) }),
    checksum: z.string(),
  }),
  propertyGroups: z.record(
    z.string(),
    z.object({ title: z.string().optional(), propertyNames: z.array(z.string()).default([]) }),
  ),
});

const jsonSchema = z.object({
  properties: named,
  $defs: named.default({}),
  required: z.array(z.string()).default([]),
});

export function amazonProperties(api: AmazonApi): PropertyClient {
  return {
    async read(listing) {
      const path = itemPath(api, listing, { includedData: 'attributes,issues,summaries' });
      const { summaries, attributes, ...found } = await api.call('getListing', { path }, item);
      // A listing that Amazon could not place in its catalogue has no summary.
      const productType = summaries[0]?.productType ?? 'PRODUCT';
      return { productType, attributes: withoutPushed(attributes), ...found, varying: [] };
    },
    schemaOf: (productType, known) => schemaOf(api, productType, known),
    preview: (change) => patch(api, change, 'VALIDATION_PREVIEW'),
    send: async (change) => ({ issues: await patch(api, change) }),
  };
}

function itemPath(
  api: AmazonApi,
  { locator }: ListingAddress,
  query: Record<string, string | undefined>,
): string {
  const seller = encodeURIComponent(api.settings.merchantId);
  return withQuery(`/listings/2021-08-01/items/${seller}/${encodeURIComponent(locator)}`, {
    marketplaceIds: api.marketplace.id,
    ...query,
  });
}

function withoutPushed(attributes: Attributes): Attributes {
  return Object.fromEntries(Object.entries(attributes).filter(([name]) => !PUSHED.includes(name)));
}

async function schemaOf(
  api: AmazonApi,
  productType: string,
  known: PropertySchema | undefined,
): Promise<PropertySchema> {
  if (!/^\w+$/.test(productType))
    throw new ChannelError('refused', `Amazon has no product type ${productType}.`);
  const path = withQuery(`/definitions/2020-09-01/productTypes/${productType}`, {
    marketplaceIds: api.marketplace.id,
    sellerId: api.settings.merchantId,
  });
  const { displayName, schema, propertyGroups } = await api.call(
    'getDefinition',
    { path },
    definition,
  );
  if (schema.checksum === known?.version) return known;

  // The address is signed, and must not be sent the access token.
  const { properties, $defs, required } = await callJson(
    AMAZON,
    () => api.tools.fetch(schema.link.resource),
    jsonSchema,
  );
  return {
    title: displayName,
    version: schema.checksum,
    properties: withoutPushed(properties),
    definitions: $defs,
    required,
    groups: Object.entries(propertyGroups).map(([name, { title = name, propertyNames }]) => ({
      title,
      names: propertyNames,
    })),
  };
}

/** Only whole attributes can be patched, and a deletion must name the entries that it means. */
async function patch(
  api: AmazonApi,
  { listing, live, edits }: PropertyChange,
  mode?: 'VALIDATION_PREVIEW',
): Promise<Issue[]> {
  const patches = Object.entries(edits).map(([name, value]) => ({
    op: value === null ? 'delete' : 'replace',
    path: `/attributes/${name}`,
    value: value ?? live.attributes[name],
  }));
  const payload = { productType: live.productType, patches };
  const answer = await api.call(
    'patchListing',
    { method: 'PATCH', path: itemPath(api, listing, { mode }), payload },
    z.object({ status: z.string(), issues }),
  );
  if (answer.status !== 'INVALID')
    return answer.issues.map((each) => ({ ...each, severity: 'warning' }));
  return answer.issues.some(({ severity }) => severity === 'error')
    ? answer.issues
    : [issueOf('error', 'Amazon did not accept the change.'), ...answer.issues];
}
