import { groupBy } from '../../../domain/collections.ts';
import { baseSkuIn, commonStem } from '../../../domain/products/groups.ts';
import { generateSku, MAX_SKU_LENGTH } from '../../../domain/products/sku.ts';
import { storableText } from '../../../domain/text.ts';
import { MAX_TITLE_LENGTH, productChanges } from '../../../domain/wire/product.ts';
import { stamp, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { loadConfig } from '../accounts/config.ts';
import { importDefaultsOf } from '../channels/client.ts';
import { channelRow } from '../channels/queries.ts';
import { ensureGroups } from '../groups/commands.ts';
import type { Link } from './link.ts';
import { variationOf, type Variation } from './queries.ts';

/** Puts the products of newly linked variations in one group for each listing. One that has a group stays there. */
export async function groupVariations(ctx: WriteContext, links: readonly Link[]): Promise<void> {
  const loose = links.flatMap(({ listing, product }) => {
    const variation = variationOf(listing);
    return variation && product.group_id === null ? [{ listing, product, variation }] : [];
  });
  const families = groupBy(loose, ({ listing }) => `${listing.channel_id}/${listing.parent_id}`);

  for (const family of families.values()) {
    const groupId = family[0] && (await groupFor(ctx, family[0]));
    if (groupId === undefined) continue;
    for (const { product, variation } of family) {
      const attributes = product.attributes === '{}' ? attributesOf(variation) : undefined;
      await ctx.db
        .updateTable('products')
        .set({ group_id: groupId, attributes, ...stamp(ctx) })
        .where('id', '=', product.id)
        .execute();
    }
  }
}

/** A channel's options may be more, or longer, than a product's attributes can be. */
function attributesOf({ options }: Variation): string {
  return JSON.stringify(productChanges.shape.attributes.safeParse(options).data ?? {});
}

/** The group that a sibling's product is in, or a new one. None if all the variations are one product. */
async function groupFor(
  ctx: WriteContext,
  { listing, variation }: { listing: Row<'listings'>; variation: Variation },
): Promise<number | undefined> {
  const siblings = await ctx.db
    .selectFrom('listings')
    .leftJoin('products', 'products.id', 'listings.product_id')
    .select((eb) => ['group_id', eb.fn.coalesce('products.sku', 'listings.sku').as('sku')])
    .where('channel_id', '=', listing.channel_id)
    .where('parent_id', '=', variation.parentId)
    .execute();
  const existing = siblings.find(({ group_id }) => group_id !== null)?.group_id;
  if (existing) return existing;
  if (siblings.every(({ sku }) => sku === siblings[0]?.sku)) return undefined;

  const title = storableText(variation.parentTitle, MAX_TITLE_LENGTH) || listing.title;
  const base =
    variation.parentSku === undefined
      ? commonStem(siblings.flatMap(({ sku }) => sku ?? []))
      : baseSkuIn(await groupPattern(ctx, listing.channel_id), variation.parentSku);
  const base_sku = storableText(base, MAX_SKU_LENGTH) || generateSku([title, variation.parentId]);
  const [id] = await ensureGroups(ctx, [{ title, base_sku }]);
  return id;
}

async function groupPattern(ctx: WriteContext, channelId: number): Promise<string> {
  const own = importDefaultsOf(ctx.vault, await channelRow(ctx, channelId)).groupSkuPattern;
  return own ?? (await loadConfig(ctx)).group_sku_pattern;
}
