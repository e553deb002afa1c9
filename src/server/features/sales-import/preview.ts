import { batchesOf } from '../../../domain/collections.ts';
import { PREVIEW_ROWS } from '../../../domain/files/limits.ts';
import { earlier, later } from '../../../domain/time.ts';
import type { SalesPreview, SalesSettings, SoldItem } from '../../../domain/wire/import.ts';
import { read } from '../../context.ts';
import { ENTRIES_PER_CHUNK, outline, type FileSource } from '../imports/reading.ts';
import { addCounts } from '../tasks/commands.ts';
import { channelNamed } from './channels.ts';
import { hashed, readSalesFile } from './file.ts';
import { planSales } from './plan.ts';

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
    let counts = { created: 0, repeated: 0, ordered: 0, refused: 0 };
    let [first_day, last_day]: (string | null)[] = [null, null];

    for (const entries of batchesOf(file.entries, ENTRIES_PER_CHUNK)) {
      const plan = await planSales(ctx, channel?.id ?? 0, entries.map(hashed));
      counts = addCounts(counts, plan.counts) as typeof counts;
      problems.push(...plan.problems);
      for (const { day, product_id, sku, sku_key, title, quantity } of plan.lines) {
        if (day)
          [first_day, last_day] = [earlier(first_day ?? day, day), later(last_day ?? day, day)];
        if (product_id !== null) continue;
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
      first_day: first_day ?? null,
      last_day: last_day ?? null,
      counts,
      problems,
      problemCount: problems.length,
      unmatched: [...unmatched.values()].sort((a, b) => b.quantity - a.quantity),
      unmatchedCount: unmatched.size,
    };
  });
}
