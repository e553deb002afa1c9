import { byId, groupBy, sumOf } from '../../../domain/collections.ts';
import { Calendar } from '../../../domain/days.ts';
import { tagPaths } from '../../../domain/files/product-export.ts';
import { formatMoney } from '../../../domain/money.ts';
import { tagsBelow } from '../../../domain/products/tag-tree.ts';
import type { TagFigures, TagReport } from '../../../domain/wire/report.ts';
import { can, type ReadContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';
import { unitCosts } from '../products/unit-costs.ts';
import { soldIn } from './charts.ts';
import type { Period } from './period.ts';
import { currenciesOf, revenueIn, salesByProduct, type ProductSales } from './sales.ts';

interface Counted {
  id: number;
  on_hand: number;
  cost: number | null;
  sales: ProductSales[];
}

/** Each tag with the products that carry it or a tag below it, each of them once. */
export async function tagReport(ctx: ReadContext, period: Period): Promise<TagReport> {
  const { start, end, currency } = period;
  const sales = await salesByProduct(ctx, new Calendar(period, period.timezone));
  const products = await withSales(ctx, sales);
  const tags = await ctx.db
    .selectFrom('tags')
    .select(['id', 'parent_id', 'name'])
    .where('account_id', '=', ctx.accountId)
    .execute();
  const members = await membersOf(ctx, byId(tags), products);

  // Costs are in the account's currency, so they cannot be set against sales in another.
  const showsCosts =
    can(ctx, 'ReportFinancial') &&
    can(ctx, 'CostView') &&
    currency === (await loadConfig(ctx)).currency;
  function figuresOf(own: readonly Counted[], more: ProductSales[] = []): TagFigures {
    const ownSales = own.flatMap((product) => product.sales).concat(more);
    return {
      products: own.length,
      on_hand: sumOf(own, ({ on_hand }) => on_hand),
      ...soldIn(ctx, currency, ownSales),
      ...(showsCosts && { ...marginOf(ownSales, currency), stock_value: stockValueOf(own) }),
    };
  }

  const unlinked = sales.filter(({ product_id }) => product_id === null);
  const paths = tagPaths(tags);
  const tagged = new Set([...members.values()].flatMap((own) => [...own]));
  return {
    ...{ start, end, currency, currencies: currenciesOf(sales) },
    tags: tagsBelow(tags, null).map(({ id, parent_id, name }) => ({
      ...{ id, parent_id, name, path: paths.get(id) ?? name },
      ...figuresOf([...(members.get(id) ?? [])]),
    })),
    untagged: figuresOf(products.filter((product) => !tagged.has(product))),
    unlinked: figuresOf([], unlinked),
    total: figuresOf(products, unlinked),
  };
}

/** A sale whose cost was not recorded, as in imported history, is given today's. */
async function withSales(ctx: ReadContext, sales: readonly ProductSales[]): Promise<Counted[]> {
  const rows = await ctx.db
    .selectFrom('products')
    .select(['id', 'on_hand', 'cost', 'is_pack'])
    .where('account_id', '=', ctx.accountId)
    .execute();
  const costOf = await unitCosts(ctx, rows);
  const salesOf = groupBy(sales, ({ product_id }) => product_id);
  return rows.map((row) => ({
    ...row,
    sales: (salesOf.get(row.id) ?? []).map((sale) => ({
      ...sale,
      unit_cost: sale.unit_cost ?? costOf(row),
    })),
  }));
}

async function membersOf(
  ctx: ReadContext,
  tags: ReadonlyMap<number, { id: number; parent_id: number | null }>,
  products: readonly Counted[],
): Promise<Map<number, Set<Counted>>> {
  const links = await ctx.db
    .selectFrom('product_tags')
    .select(['product_id', 'tag_id'])
    .where('account_id', '=', ctx.accountId)
    .execute();
  const known = byId(products);
  const members = new Map([...tags.keys()].map((id) => [id, new Set<Counted>()]));
  for (const { product_id, tag_id } of links) {
    const product = known.get(product_id);
    for (let tag = tags.get(tag_id); tag && product; tag = tags.get(tag.parent_id ?? 0))
      members.get(tag.id)?.add(product);
  }
  return members;
}

function marginOf(sales: readonly ProductSales[], currency: string): Partial<TagFigures> {
  const own = sales.filter((sale) => sale.currency === currency);
  const costed = own.filter(({ unit_cost }) => unit_cost !== null);
  const revenue = revenueIn(currency, costed);
  const cost = totalOf(costed.map((sale) => [sale.units + sale.lostUnits, sale.unit_cost]));
  return {
    cost: formatMoney(cost),
    margin: formatMoney(revenue - cost),
    margin_percent:
      revenue > 0n ? Math.round((1000 * Number(revenue - cost)) / Number(revenue)) / 10 : null,
    uncosted_units: sumOf(own, ({ units, unit_cost }) => (unit_cost === null ? units : 0)),
  };
}

function stockValueOf(products: readonly Counted[]): string {
  return formatMoney(totalOf(products.map(({ on_hand, cost }) => [Math.max(0, on_hand), cost])));
}

/** Rounded half up to a cent, once. */
function totalOf(amounts: readonly [units: number, cost: number | null][]): bigint {
  const mills = amounts.reduce((sum, [units, cost]) => sum + BigInt(units) * BigInt(cost ?? 0), 0n);
  return ((mills + (mills < 0n ? -5n : 5n)) / 10n) * 10n;
}
