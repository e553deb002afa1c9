import { batchesOf, byId, groupBy, unique } from '../../../domain/collections.ts';
import { multiplyMoney } from '../../../domain/money.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { reorderFor } from '../../../domain/reports/velocity.ts';
import type { ProductDetail } from '../../../domain/wire/product.ts';
import { MAX_LINES, type NewLine } from '../../../domain/wire/purchasing.ts';
import type { ReorderLines, ReorderReport } from '../../../domain/wire/report.ts';
import { can, type ReadContext, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { productRows } from '../products/queries.ts';
import { createPurchaseOrder } from '../purchasing/commands.ts';
import { loadVendors } from '../vendors/queries.ts';
import type { Period } from './period.ts';
import { pacesIn, showPace, type Paced } from './velocity.ts';

/** The active products that sell faster than they are supplied, or are below their threshold. */
export async function reorderReport(
  ctx: ReadContext,
  { cover, ...period }: Period & { cover: number },
): Promise<ReorderReport> {
  const candidates = await candidatesIn(ctx, period);
  const vendorIds = unique(candidates.flatMap(({ product }) => product.vendor_id ?? []));
  const vendors = byId(await loadVendors(ctx, vendorIds));

  const suggestions = candidates.flatMap(({ product, pace }) => {
    const { reorderQuantity = 0, isVirtual } = fromJson<ProductDetail>(product.detail);
    const { vendor_id, threshold } = product;
    const vendor = vendors.get(vendor_id ?? 0);
    const terms = {
      threshold,
      lead_time: vendor?.lead_time ?? 0,
      reorder_quantity: reorderQuantity,
    };
    const reorder = reorderFor(pace, { ...product, ...terms }, cover);
    if (reorder.suggested === 0 || isVirtual || product.status !== ProductStatus.Active) return [];
    const vendor_name = can(ctx, 'VendorView') ? vendor?.name : undefined;
    return { ...showPace({ product, pace }), vendor_id, vendor_name, ...terms, ...reorder };
  });
  suggestions.sort((a, b) => b.shortfall - a.shortfall || a.product_id - b.product_id);
  return { cover, suggestions };
}

async function candidatesIn(ctx: ReadContext, period: Period): Promise<Omit<Paced, 'before'>[]> {
  const selling = await pacesIn(ctx, period);
  const sellingIds = new Set(selling.map(({ product }) => product.id));
  const low = await ctx.db
    .selectFrom('products')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('is_pack', '=', 0)
    .whereRef('quantity', '<', 'threshold')
    .execute();
  const unsold = low.filter(({ id }) => !sellingIds.has(id));
  return [...selling, ...unsold.map((product) => ({ product, pace: { units: 0, days: 0 } }))];
}

/** Makes a draft purchase order for each vendor, and gives their ids. */
export async function draftOrders(ctx: WriteContext, wanted: ReorderLines): Promise<number[]> {
  const products = await productRows(
    ctx,
    wanted.map(({ product_id }) => product_id),
  );
  const lines = wanted.map(({ product_id, quantity, incoming = Infinity }, index) => {
    const [field, product] = [`lines.${index}.product_id`, products.get(product_id)];
    if (!product) throw invalidField(field, 'That product does not exist.');
    if (product.vendor_id === null) throw invalidField(field, `${product.sku} has no vendor.`);
    if (product.incoming > incoming)
      throw new Refusal('status_changed', `${product.sku} has just been ordered. Look again.`);
    return { vendor_id: product.vendor_id, line: lineFor(ctx, product, quantity) };
  });

  const ids: number[] = [];
  for (const [vendor_id, own] of groupBy(lines, (each) => each.vendor_id)) {
    for (const batch of batchesOf(own, MAX_LINES)) {
      const order = { vendor_id, draft: true, lines: batch.map(({ line }) => line) };
      ids.push(await createPurchaseOrder(ctx, order));
    }
  }
  return ids;
}

function lineFor(ctx: WriteContext, product: Row<'products'>, quantity: number): NewLine {
  const { packageQuantity = 1 } = fromJson<ProductDetail>(product.detail);
  const vendorCost =
    product.piece_cost === null ? null : multiplyMoney(product.piece_cost, packageQuantity);
  return {
    name: product.title,
    code: product.vendor_code,
    quantity,
    ...(can(ctx, 'CostEdit') && { unit_cost: vendorCost ?? product.cost }),
    products: [{ product_id: product.id, quantity: 1 }],
  };
}
