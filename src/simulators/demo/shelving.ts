import { groupBy } from '../../domain/collections.ts';
import { commonStem } from '../../domain/products/groups.ts';
import type { WriteContext } from '../../server/context.ts';
import { ensureGroups } from '../../server/features/groups/commands.ts';
import { createTag } from '../../server/features/tags/commands.ts';
import type { DemoProduct } from './catalogue.ts';

/** Each tag with the first parts of its products' SKUs. */
const TAGS = {
  Clothing: {
    Tops: ['MCR', 'FLS', 'TEE'],
    Outerwear: ['RSH', 'FLV'],
    Accessories: ['SOX', 'BNE', 'CAP'],
  },
  Gear: { Bags: ['DPK', 'DRY'], 'Camp kitchen': ['MUG', 'BTL'], Cabin: ['BLK', 'NTB'] },
};

/** Creates the tag tree and a group for each style, and returns the products with theirs. */
export async function withTagsAndGroups(
  ctx: WriteContext,
  products: readonly DemoProduct[],
): Promise<DemoProduct[]> {
  const tagOf = new Map<string, number>();
  for (const [name, inside] of Object.entries(TAGS)) {
    const parent = await createTag(ctx, { name });
    for (const [child, codes] of Object.entries(inside)) {
      const { id } = await createTag(ctx, { name: child, parent_id: parent.id });
      for (const code of codes) tagOf.set(code, id);
    }
  }

  const styles = [...groupBy(products, ({ title }) => title.split(' - ')[0] ?? title)];
  const groupIds = await ensureGroups(
    ctx,
    styles.map(([title, own]) => ({ title, base_sku: commonStem(own.map(({ sku }) => sku)) })),
  );
  return styles.flatMap(([, own], index) =>
    own.map((product) => ({
      ...product,
      group_id: groupIds[index],
      tags: [tagOf.get(product.sku.slice(0, 3)) ?? []].flat(),
    })),
  );
}
