import type { Mills } from '../../../domain/money.ts';
import type { Instant } from '../../../domain/time.ts';
import type { FileKind } from '../../../domain/wire/import.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

interface FileMappings extends Owned {
  kind: FileKind;
  header_hash: string;
  columns: JsonText;
}

interface MetricsChannels extends Owned {
  name: string;
  created_at: Instant;
}

/** An uploaded file, and from its start the import of it. */
interface Imports extends Owned {
  kind: FileKind;
  user_id: number | null;
  author: string;
  file_name: string;
  /** Of the file and the flags, by which the command line finds an import that it left unfinished. */
  digest: string | null;
  layout: string | null;
  settings: JsonText | null;
  /** Until it starts, what the stored entries were read with and add up to. */
  reading: JsonText | null;
  /** The list in `import_chunks` that its task works through. */
  entry_list: string | null;
  channel_id: number | null;
  /** Those of a sales file's lines. */
  first_day: string | null;
  last_day: string | null;
  task_id: number | null;
  undo_task_id: number | null;
  created_at: Instant;
}

interface OfImport extends Owned {
  import_id: number;
}

/** A piece of the file. Their ids give their order. */
interface ImportFiles extends OfImport {
  content: Buffer;
}

/** A stretch of one of an import's lists. */
interface ImportChunks extends OfImport {
  list: string;
  /** The place of its first entry in the list. */
  start: number;
  content: JsonText;
}

/** Imported sales history. It is neither mirrored nor in the ledger. */
interface SalesLines extends Owned {
  channel_id: number;
  /** YYYY-MM-DD in the account's time zone. */
  day: string;
  /** Since 1970, by UTC if its file names a zone and else by that file's clock. */
  minute: number | null;
  is_zoned: Flag;
  /** It counts nowhere. */
  is_cancelled: Flag;
  product_id: number | null;
  /** The order that holds this sale too. Sales figures count only the lines without one. */
  order_id: number | null;
  /** Both are negative for a return. */
  quantity: number;
  total: Mills;
  currency: string;
  sku: string | null;
  sku_key: string | null;
  title: string;
  order_key: string | null;
  /** What a line without an order number is looked up by: its channel, moment and amounts. */
  fingerprint: string;
}

/** A line stays for as long as some import holds it. */
interface SalesLineHolders extends OfImport {
  line_id: number;
  /** What this import's file says of the line. Null stands for the line as it is stored. */
  wording: JsonText | null;
}

export interface ImportTables {
  file_mappings: FileMappings;
  metrics_channels: MetricsChannels;
  imports: Imports;
  import_files: ImportFiles;
  import_chunks: ImportChunks;
  sales_lines: SalesLines;
  sales_line_holders: SalesLineHolders;
}
