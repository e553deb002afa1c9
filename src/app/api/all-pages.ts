import { api, explain } from './client.ts';

interface Page<Row> {
  data: Row[];
  next_cursor: string | null;
}

/** Follows a list's cursor to its end. `field` is where the answer keeps its page. Throws on a failure. */
export async function allPages<Row>(
  path: string,
  field: string,
  filters: Record<string, string> = {},
): Promise<Row[]> {
  const rows: Row[] = [];
  const query = new URLSearchParams(filters);
  for (;;) {
    const result = await api<Record<string, Page<Row>>>('GET', `${path}?${query.toString()}`);
    if (!result.success) throw new Error(explain(result));
    const page = result[field];
    rows.push(...(page?.data ?? []));
    if (!page?.next_cursor) return rows;
    query.set('cursor', page.next_cursor);
  }
}
