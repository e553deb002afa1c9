import { unique } from '../../../domain/collections.ts';
import { attempt, RowFault, type RowProblem } from '../../../domain/files/cells.ts';
import type { ProductEntry } from '../../../domain/files/products/read.ts';
import type { ProductItem } from '../../../domain/files/products/values.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { ProductPreview, ProductSettings } from '../../../domain/wire/import.ts';
import type { Group, NewProduct, ProductChanges } from '../../../domain/wire/product.ts';
import { MAX_UNITS } from '../../../domain/wire/scalars.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { loadGroups } from '../groups/queries.ts';
import { productsBySku } from '../products/queries.ts';
import { calculatedAmountIn } from '../products/save-fields.ts';
import { tagsOfProducts } from '../products/tagging.ts';
import { currentValues, differences } from './differences.ts';
import type { Directory } from './directory.ts';

export interface Rules extends Required<Pick<ProductSettings, 'mode' | 'quantity'>> {
  /** A channel's figure is what can be sold: its open orders are already taken off. */
  source: 'shelf' | 'channel';
  /** A shop's export knows nothing of the tags given here, so it only adds to them. */
  replacesTags: boolean;
}

export interface Update {
  row: number;
  product: Row<'products'>;
  group: Group | undefined;
  before: ProductChanges;
  after: ProductChanges;
  onHandDelta: number;
}

export interface Plan {
  create: { row: number; product: NewProduct }[];
  update: Update[];
  unchanged: Update[];
  /** Rows that the mode passes over. */
  ignored: number;
  refused: RowProblem[];
  warnings: RowProblem[];
}

interface Known {
  product: Row<'products'>;
  tagIds: number[] | undefined;
  group: Group | undefined;
}

export function rulesOf(
  layout: string,
  { mode = 'both', quantity = 'set', columns = {} }: ProductSettings,
): Rules {
  return {
    mode,
    quantity,
    source: Object.values(columns).includes('available') ? 'channel' : 'shelf',
    replacesTags: layout === 'plain-products' || layout === 'packhouse-products',
  };
}

/** What importing these entries would do now. A preview stops here. */
export async function planImport(
  ctx: ReadContext,
  entries: readonly ProductEntry[],
  rules: Rules,
  directory: Directory,
): Promise<Plan> {
  const plan: Plan = {
    create: [],
    update: [],
    unchanged: [],
    ignored: 0,
    refused: [],
    warnings: [],
  };
  const known = await knownProducts(
    ctx,
    entries.filter((entry) => 'values' in entry),
  );
  const mayCreate = can(ctx, 'ProductCreate');

  for (const entry of entries) {
    const { row } = entry;
    if (!('values' in entry)) {
      plan.refused.push({ row, message: entry.message });
      continue;
    }
    const found = known.get(skuKey(entry.values.sku));
    if (rules.mode === (found ? 'create' : 'update')) {
      plan.ignored += 1;
      continue;
    }

    const warnings = entry.warning ? [entry.warning] : [];
    const warn = (message: string): void => void warnings.push(message);
    const step = attempt(() =>
      found
        ? planUpdate(entry, found, rules, directory, warn)
        : planCreation(entry, mayCreate, directory, warn),
    );
    if (step instanceof RowFault) plan.refused.push({ row, message: step.message });
    else if ('sku' in step) plan.create.push({ row, product: step });
    else
      (step.onHandDelta !== 0 || Object.keys(step.after).length > 0
        ? plan.update
        : plan.unchanged
      ).push(step);
    if (warnings.length > 0 && !(step instanceof RowFault))
      plan.warnings.push({ row, message: warnings.join(' ') });
  }
  return plan;
}

export function countsOf({
  create,
  update,
  unchanged,
  ignored,
  refused,
}: Plan): ProductPreview['counts'] {
  return {
    created: create.length,
    updated: update.length,
    unchanged: unchanged.length,
    ignored,
    refused: refused.length,
  };
}

async function knownProducts(
  ctx: ReadContext,
  items: readonly ProductItem[],
): Promise<Map<string, Known>> {
  const products = [
    ...(
      await productsBySku(
        ctx,
        items.map(({ values }) => values.sku),
      )
    ).values(),
  ];
  const tags = await tagsOfProducts(
    ctx,
    products.map(({ id }) => id),
  );
  const groups = await loadGroups(ctx, unique(products.flatMap(({ group_id }) => group_id ?? [])));
  return new Map(
    products.map((product) => [
      product.sku_key,
      { product, tagIds: tags.get(product.id), group: groups.get(product.group_id ?? 0) },
    ]),
  );
}

function planCreation(
  { values, names }: ProductItem,
  mayCreate: boolean,
  directory: Directory,
  warn: (message: string) => void,
): NewProduct {
  const unknown = `No product has the SKU ${values.sku}`;
  if (values.title === undefined) throw new RowFault(`${unknown}, and a new one needs a title.`);
  if (!mayCreate)
    throw new RowFault(`${unknown}, and creating one needs the ProductCreate permission.`);
  if (!names) return values as NewProduct;

  const { tags, ...ids } = directory.resolve(names, {}, undefined, warn);
  return {
    ...(values as NewProduct),
    ...ids,
    ...(tags && { tagged: Object.fromEntries(tags.map((id) => [id, true])) }),
  };
}

function planUpdate(
  { row, values, names = {} }: ProductItem,
  { product, tagIds = [], group }: Known,
  rules: Rules,
  directory: Directory,
  warn: (message: string) => void,
): Update {
  const { sku, quantity, ...fields } = values;
  const current = currentValues(product, tagIds);
  const { tags, ...ids } = directory.resolve(names, current, group, warn);
  const mentioned = tags && [...(rules.replacesTags ? tagIds : []), ...tags];
  const tagged = mentioned && Object.fromEntries(mentioned.map((id) => [id, tags.includes(id)]));
  const { before, after } = differences(current, { ...fields, ...ids, ...(tagged && { tagged }) });
  const clash = calculatedAmountIn(product, after);
  if (clash) throw new RowFault(clash.message);

  const held =
    rules.source === 'shelf' && product.is_pack === 0 ? product.on_hand : product.quantity;
  const deltas = { set: (quantity ?? held) - held, add: quantity ?? 0, keep: 0 };
  const delta = deltas[rules.quantity];
  if (Math.abs(product.on_hand + delta) > MAX_UNITS)
    throw new RowFault(`Stock cannot go beyond ${MAX_UNITS} units.`);
  if (delta !== 0 && product.is_pack === 1)
    warn(
      `${sku} is a pack, so its quantity follows from its components. The rest of the row is imported.`,
    );
  return { row, product, group, before, after, onHandDelta: product.is_pack === 1 ? 0 : delta };
}
