import type { Instant } from '../../../domain/time.ts';
import type { GroupNames, ProductChanges } from '../../../domain/wire/product.ts';

/** The lists that a product import keeps beside its entries. */
export const JOURNAL = 'journal';
export const REFUSED = 'refused';
export const ADDITIONS = 'additions';

/** The id of a product that an import created, or what it did to one that existed. */
export type JournalEntry =
  | number
  | {
      id: number;
      before: ProductChanges;
      after: ProductChanges;
      /** The group that it left, which may have gone with its last variant. */
      formerGroup?: GroupNames;
      /** Nobody had edited it since it was created. */
      wasUnedited?: true;
      onHandDelta: number;
      at: Instant;
    };

export function productIdOf(entry: JournalEntry): number {
  return typeof entry === 'number' ? entry : entry.id;
}

/** A tag or vendor that an import created for its rows. */
export interface Addition {
  table: 'tags' | 'vendors';
  id: number;
}
