import type { Instant } from '../../../domain/time.ts';
import type { JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

/** A channel's latest import. Its task holds the counts. */
interface ListingImports extends Owned {
  task_id: number;
  channel_id: number;
  step: number;
  updated_at: Instant;
}

/** What a person decided for many unlinked listings, kept until its task has ended. */
interface ListingBatches extends Owned {
  task_id: number;
  decisions: JsonText;
}

export interface ListingImportTables {
  listing_imports: ListingImports;
  listing_batches: ListingBatches;
}
