import { PREVIEW_ROWS } from '../../../domain/files/limits.ts';
import type { SalesPreview, SalesSettings, SoldItem } from '../../../domain/wire/import.ts';
import { read } from '../../context.ts';
import { byRow, outline, type FileSource } from '../imports/reading.ts';
import { addCounts } from '../tasks/commands.ts';
import { channelNamed } from './channels.ts';
import { readSalesFile } from './file.ts';
import { chunksOf } from './occasions.ts';
import { planSales, type SalesPlan } from './plan.ts';
import { columnsOf } from './stored-lines.ts';

export async function previewSales(
  source: FileSource,
  settings: SalesSettings,
): Promise<SalesPreview> {
  const preview = await previewOf(source, await readSalesFile(source, settings));
  return {
    ...preview,
    problems: preview.problems.slice(0, PREVIEW_ROWS),
    unmatched: preview.unmatched.slice(0, PREVIEW_ROWS),
  };
}

/** What importing the file would do now, with all of its problems and unmatched items. */
export function previewOf(
  { place, actor }: FileSource,
  file: Awaited<ReturnType<typeof readSalesFile>>,
): Promise<SalesPreview> {
  return read(place, actor, async (ctx) => {
    const channel = await channelNamed(ctx, file.channel);
    const problems: SalesPreview['problems'] = [];
    const unmatched = new Map<string, SoldItem>();
    const witness = { rank: Infinity, channel_id: channel?.id ?? 0, ...file.period };
    let counts = { created: 0, repeated: 0, updated: 0, cancelled: 0, ordered: 0, refused: 0 };

    for (const entries of chunksOf(file)) {
      const plan = await planSales(ctx, witness, entries);
      counts = addCounts(counts, plan.counts) as typeof counts;
      for (const problem of plan.problems) problems.push(problem);
      for (const { product_id, is_cancelled, sku, sku_key, title, quantity } of linesAfter(plan)) {
        if (product_id !== null || is_cancelled) continue;
        const key = sku_key ?? `\n${title}`;
        const item = unmatched.get(key) ?? { sku, title, quantity: 0 };
        unmatched.set(key, {
          ...item,
          title: item.title || title,
          quantity: item.quantity + quantity,
        });
      }
    }

    return {
      ...outline(file),
      layoutName: file.sheet.layout.name,
      channel: channel?.name ?? file.channel,
      currency: file.currency,
      needsDate: file.needsDate,
      ...file.period,
      counts,
      problems: problems.sort(byRow),
      problemCount: problems.length,
      unmatched: [...unmatched.values()].sort((a, b) => b.quantity - a.quantity),
      unmatchedCount: unmatched.size,
    };
  });
}

/** The file's lines as they would then be stored, which may be under another import's SKU. */
function linesAfter({ fresh, known, revisions }: SalesPlan): SalesPlan['fresh'] {
  const revised = new Map(revisions.map((revision) => [revision.line, revision]));
  return fresh.concat(
    known.map(({ line }) => {
      const revision = revised.get(line);
      if (!revision) return line.row;
      return { ...line.row, ...columnsOf(revision.agreed), product_id: revision.productId };
    }),
  );
}
