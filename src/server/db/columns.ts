/** Booleans and JSON are stored as integers and text, which both databases treat alike. */
export type Flag = 0 | 1;
export type JsonText = string;

/** The most values to put in one `in (...)` list, or rows in one insert. */
const SQL_BATCH = 500;

export function flag(value: boolean): Flag {
  return value ? 1 : 0;
}

/** Reads JSON that this server wrote, so the shape is trusted. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller names the shape
export function fromJson<Value>(text: JsonText): Value {
  return JSON.parse(text) as Value;
}

/** Runs a query for a list of any length, a batch at a time. An empty list runs nothing. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  run: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += SQL_BATCH) {
    for (const result of await run(items.slice(start, start + SQL_BATCH))) results.push(result);
  }
  return results;
}
