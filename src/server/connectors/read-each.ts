import { z } from 'zod';
import { Refusal } from '../../domain/refusal.ts';
import { storableText } from '../../domain/text.ts';
import { parseInput } from '../../domain/wire/scalars.ts';
import type { ChannelPage } from './connector.ts';

/** Parses each record alone, and says which ones could not be read and why. */
export function readEach<Schema extends z.ZodType, Item>(
  records: readonly unknown[],
  schema: Schema,
  convert: (record: z.output<Schema>) => Item,
  idField = 'id',
): Omit<ChannelPage<Item>, 'next'> {
  const identified = z.object({ [idField]: z.union([z.string(), z.number()]) });
  const items: Item[] = [];
  const unreadable: string[] = [];
  for (const record of records) {
    try {
      items.push(convert(parseInput(schema, record, 'record')));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const id = identified.safeParse(record).data?.[idField] ?? 'A record';
      unreadable.push(storableText(`${id} could not be read. ${error.explanation}`, 300));
    }
  }
  return { items, unreadable };
}
