import type { Instant } from '../../../domain/time.ts';
import type { UpdateStatus } from '../../../domain/wire/remote-properties.ts';
import type { JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

interface PropertySchemas extends Owned {
  channel_id: number;
  product_type: string;
  content: JsonText;
  read_at: Instant;
}

interface PropertyReports extends Owned {
  listing_id: number;
  content: JsonText;
  read_at: Instant;
}

interface PropertyUpdates extends Owned {
  channel_id: number;
  listing_id: number;
  /** The account version at which a person last saved or sent it. */
  version: number;
  status: UpdateStatus;
  product_type: string;
  edits: JsonText;
  /** What the edited properties were when they were edited. */
  seen: JsonText;
  issues: JsonText;
  /** The channel's name for a submission that it has yet to decide on. */
  ticket: string | null;
  /** How often it has been tried, or looked for, in its present status. */
  tries: number;
  /** When it is next to be sent or looked for. Null if nothing is owed. */
  due_at: Instant | null;
  sent_at: Instant | null;
}

export interface RemotePropertyTables {
  property_schemas: PropertySchemas;
  property_reports: PropertyReports;
  property_updates: PropertyUpdates;
}
