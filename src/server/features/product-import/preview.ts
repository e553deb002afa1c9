import { batchesOf, byId } from '../../../domain/collections.ts';
import { PREVIEW_ROWS } from '../../../domain/files/limits.ts';
import { productColumns, tagPaths } from '../../../domain/files/product-export.ts';
import type { ProductContext, ProductEntry } from '../../../domain/files/products/read.ts';
import { formatOptionalMoney } from '../../../domain/money.ts';
import { withChanges } from '../../../domain/products/changes.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import type { PreviewRow, ProductPreview, ProductSettings } from '../../../domain/wire/import.ts';
import type { Product, ProductChanges } from '../../../domain/wire/product.ts';
import { read, type ReadContext } from '../../context.ts';
import {
  byRow,
  chunkOf,
  ENTRIES_PER_CHUNK,
  outline,
  type FileSource,
  type Prepared,
} from '../imports/reading.ts';
import { loadProducts } from '../products/queries.ts';
import { addCounts } from '../tasks/commands.ts';
import { Directory } from './directory.ts';
import { readProductFile, storedEntry } from './file.ts';
import { countsOf, planImport, rulesOf, type Plan } from './plan.ts';

const MAX_TEXT_LENGTH = 200;

const NO_PRODUCT: Product = {
  ...{
    id: 0,
    version: 0,
    sku: '',
    title: '',
    status: ProductStatus.Active,
    created_at: '',
    updated_at: '',
  },
  ...{ quantity: 0, on_hand: 0, reserved: 0, incoming: 0, threshold: 0, zero_qty: 0 },
  ...{ detail: {}, properties: {}, attributes: {}, tags: [], components: [], listings: [] },
};

type Samples = Pick<Plan, 'create' | 'update' | 'unchanged'>;

/** Gives the file's entries too, so that the import applies the very reading that was previewed. */
export async function previewProducts(
  source: FileSource,
  settings: ProductSettings,
): Promise<{ preview: ProductPreview; prepared: Prepared }> {
  const file = await readProductFile(source, settings);
  const chunks: Prepared['chunks'] = [];
  const preview = await previewOf(source, file, settings, (entries) =>
    chunks.push(chunkOf(entries.map(storedEntry))),
  );
  return {
    preview: { ...preview, problems: preview.problems.slice(0, PREVIEW_ROWS) },
    prepared: { ...outline(file), chunks },
  };
}

/** What importing the file would do now, with all of its problems. */
export function previewOf(
  { place, actor }: FileSource,
  file: Awaited<ReturnType<typeof readProductFile>>,
  settings: ProductSettings,
  onChunk?: (entries: ProductEntry[]) => void,
): Promise<ProductPreview> {
  const facts = outline(file);
  const rules = rulesOf(facts.layout, { ...settings, columns: facts.mapping });

  return read(place, actor, async (ctx) => {
    const directory = await Directory.load(ctx);
    const samples: Samples = { create: [], update: [], unchanged: [] };
    const problems: ProductPreview['problems'] = [];
    let counts = { created: 0, updated: 0, unchanged: 0, ignored: 0, refused: 0 };
    let stockChanges = 0;

    for (const entries of batchesOf(file.entries, ENTRIES_PER_CHUNK)) {
      onChunk?.(entries);
      const plan = await planImport(ctx, entries, rules, directory);
      counts = addCounts(counts, countsOf(plan)) as typeof counts;
      stockChanges += plan.update.filter(({ onHandDelta }) => onHandDelta !== 0).length;
      problems.push(...[...plan.refused, ...plan.warnings].sort(byRow));
      samples.create = samples.create.concat(plan.create).slice(0, PREVIEW_ROWS);
      samples.update = samples.update.concat(plan.update).slice(0, PREVIEW_ROWS);
      samples.unchanged = samples.unchanged.concat(plan.unchanged).slice(0, PREVIEW_ROWS);
    }

    return {
      ...facts,
      layoutName: file.sheet.layout.name,
      counts,
      stockChanges,
      problems,
      problemCount: problems.length,
      ...(await showSamples(ctx, samples, directory, file.context)),
      newTags: [...tagPaths(directory.tags)].flatMap(([id, path]) => (id < 0 ? path : [])),
      newVendors: directory.vendors.flatMap(({ id, name }) => (id < 0 ? name : [])),
    };
  });
}

/** In the words of an export, which leave out what this user may not see. */
async function showSamples(
  ctx: ReadContext,
  { create, update, unchanged }: Samples,
  { tags, vendors, calculators, groups }: Directory,
  config: ProductContext,
): Promise<Pick<ProductPreview, 'created' | 'updated' | 'unchanged'>> {
  const columns = productColumns({
    config,
    permissions: ctx.actor.permissions,
    tags,
    vendors,
    calculators,
  }).filter(({ id }) => id !== 'available' && id !== 'groupSku');
  const products = byId(
    await loadProducts(
      ctx,
      update.map(({ product }) => product.id),
    ),
  );

  function show(
    row: number,
    was: Product,
    changes: ProductChanges,
    onHandDelta: number,
  ): PreviewRow {
    const group = groups.get(changes.group_id ?? 0);
    const next = {
      ...withChanges(was, asQueued(changes)),
      on_hand: was.on_hand + onHandDelta,
      ...(group && { group: { id: 0, ...group } }),
    };
    const texts = columns.map(({ label, cell }) => ({
      label,
      from: String(cell(was) ?? ''),
      to: String(cell(next) ?? ''),
    }));
    const differing = texts.filter(({ from, to }) => from !== to);
    const clip = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);
    return {
      row,
      sku: next.sku,
      title: next.title,
      changes: differing.map(({ label, from, to }) => ({ label, from: clip(from), to: clip(to) })),
    };
  }

  return {
    created: create.map(({ row, product: { quantity = 0, sku, title, ...fields } }) =>
      show(row, { ...NO_PRODUCT, sku, title }, fields, quantity),
    ),
    updated: update.map(({ row, product, after, onHandDelta }) =>
      show(row, products.get(product.id) ?? NO_PRODUCT, after, onHandDelta),
    ),
    unchanged: unchanged.map(({ row, product: { sku, title } }) => ({
      row,
      sku,
      title,
      changes: [],
    })),
  };
}

/** With amounts in the main currency unit, as devices and scripts write them. */
export function asQueued({
  price,
  cost,
  pieceCost,
  ...rest
}: ProductChanges): Parameters<typeof withChanges>[1] {
  return {
    ...rest,
    ...(price !== undefined && { price: formatOptionalMoney(price) }),
    ...(cost !== undefined && { cost: formatOptionalMoney(cost) }),
    ...(pieceCost !== undefined && { pieceCost: formatOptionalMoney(pieceCost) }),
  };
}
