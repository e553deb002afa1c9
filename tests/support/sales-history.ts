import { uploadTo } from './files.ts';

export const SALES_PATH = '/api/metrics-imports';

/** Imports a file, and gives its preview beside what came of it. */
export async function previewAndImport(seller, content, settings = {}) {
  const file = await uploadTo(seller, SALES_PATH, content);
  const preview = await file.preview(settings);
  const { import: record } = await seller.post(file.path, settings);
  return { path: file.path, preview, counts: record.task.counts, channel: record.channel };
}

/** The stored lines that count as sales, in the order of their days. */
export function countedLines(server, seller) {
  return server.db
    .selectFrom('sales_lines')
    .selectAll()
    .where('account_id', '=', seller.ids.accountId)
    .where('is_cancelled', '=', 0)
    .orderBy('day')
    .orderBy('id')
    .execute();
}
