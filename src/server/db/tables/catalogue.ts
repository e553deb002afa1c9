import type { Generated } from 'kysely';
import type { Mills } from '../../../domain/money.ts';
import type { CalculationType } from '../../../domain/pricing/calculation-type.ts';
import type { ProductStatus } from '../../../domain/products/status.ts';
import type { OpeningBalance } from '../../../domain/stock/line-position.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned, Synced } from './owned.ts';

interface Channels extends Synced {
  type: string;
  name: string;
  enable_push: Flag;
  buffer: Generated<number>;
  max_quantity: number | null;
  slip_options: Generated<JsonText>;
  paused: Generated<Flag>;
  repairs_drift: Generated<Flag>;
  deleted_at: Instant | null;
  /** Known once the store has accepted the credentials. */
  store_id: string | null;
  external_name: string | null;
  sealed_settings: string | null;
  sealed_tokens: string | null;
  /** The lease of whoever is renewing the tokens. */
  renewing_until: Instant | null;
  awaits_sign_in: Generated<Flag>;
  /** No listing is sent until a poll has succeeded. */
  orders_first: Generated<Flag>;
  /** It has not been polled since a restore, so the account's stock may not know of its sales. */
  catching_up: Generated<Flag>;
  /** Since when a large change has been waiting to be confirmed. */
  held_at: Instant | null;
  pushed_at: Instant | null;
  /** Where prices are rationed, when the next may be sent. */
  prices_after: Instant | null;
  /** When the daily sweep was last queued, and when its comparison last ended. */
  swept_at: Instant | null;
  checked_at: Instant | null;
  /** The unguessable part of the channel's webhook address. */
  webhook_token: string;
  /** The address that the channel was last asked to call. */
  webhook_url: string | null;
  orders_fetched_at: Instant | null;
  next_poll_at: Instant | null;
  poll_error: string | null;
  push_error: string | null;
  push_failures: Generated<number>;
  /** How often it has been left alone since something last got through. */
  push_pauses: Generated<number>;
  push_retry_at: Instant | null;
  /** While nothing gets through, what was set aside waits for this as well as for its own time. */
  set_aside_until: Instant | null;
}

interface ChannelLog extends Owned {
  channel_id: number;
  level: 'info' | 'problem';
  text: string;
  at: Instant;
}

interface ChannelMemory extends Owned {
  channel_id: number;
  key: string;
  value: string;
}

interface Products extends Synced {
  sku: string;
  sku_key: string;
  title: string;
  status: ProductStatus;
  status_at: Instant;
  price: Mills | null;
  cost: Mills | null;
  threshold: number;
  zero_qty: number;
  on_hand: Generated<number>;
  reserved: Generated<number>;
  /** On hand less reserved; for a pack, how many its components can make. */
  quantity: Generated<number>;
  /** Units that open purchase orders have yet to bring. */
  incoming: Generated<number>;
  vendor_id: number | null;
  vendor_code: Generated<string>;
  /** What the preferred vendor charges for one. */
  piece_cost: Mills | null;
  cost_calc_id: number | null;
  base_calc_id: number | null;
  /** Why the calculator last failed. */
  cost_error: string | null;
  price_error: string | null;
  calc_fields: JsonText | null;
  custom_fields: JsonText | null;
  /** The part of what is reserved that lies in packed boxes. */
  packed: Generated<number>;
  is_pack: Generated<Flag>;
  group_id: number | null;
  /** A new picture gets a new id, so a browser may keep one for ever. */
  picture_id: number | null;
  attributes: Generated<JsonText>;
  detail: JsonText;
  properties: JsonText;
  /** When each edited field was last changed, which decides between two offline edits. */
  field_times: JsonText;
  opening_source: OpeningBalance['source'];
  counted_at: Instant | null;
}

interface ProductGroups extends Owned {
  title: string;
  base_sku: string;
  name_key: string;
}

interface ProductPictures extends Owned {
  product_id: number;
  type: string;
  content: Buffer;
}

interface ProductTags extends Owned {
  product_id: number;
  tag_id: number;
}

interface ProductComponents extends Owned {
  pack_id: number;
  component_id: number;
  quantity: number;
}

interface Listings extends Owned {
  channel_id: number;
  /** Null until the listing is linked. */
  product_id: number | null;
  locator: string;
  /** Whatever else the connector needs to address the listing. */
  reference: JsonText;
  sku: string | null;
  title: string;
  fulfillment: 'seller' | 'marketplace';
  disable_push: Generated<Flag>;
  max_quantity: number | null;
  /** The listing's own price. Without one it follows the product's. */
  price: Mills | null;
  calculation_id: number | null;
  /** Its price was set by hand, so the channel's default calculator leaves it alone. */
  manual_price: Generated<Flag>;
  price_error: string | null;
  /** What the channel last reported or accepted. */
  remote_quantity: number | null;
  remote_price: Mills | null;
  /** What the channel should hold. */
  target_quantity: number | null;
  target_price: Mills | null;
  /** The account version at which a push became due; null when none is. */
  push_version: number | null;
  /** Since when it has been waiting. It means nothing while no push is due. */
  queued_at: Instant | null;
  price_due: Generated<Flag>;
  /** While this equals `push_version`, the channel has the quantity and only the price is due. */
  price_only_version: number | null;
  /** The channel's name for a push that it has yet to decide on. */
  ticket: string | null;
  /** Set once a call with it has failed: the most listings that its next call may carry. */
  batch_limit: number | null;
  /** How often it has failed by itself since the channel last answered for it. */
  failures: Generated<number>;
  /** Set while it is set aside. It then goes alone, and not before this. */
  retry_at: Instant | null;
  /** Its waiting 0 was not caused by a sale. */
  zeroed_by_hand: Generated<Flag>;
  /** When it was last zeroed by hand or repriced, unless somebody has approved that. */
  drastic_at: Instant | null;
  barcode: string | null;
  variation: JsonText | null;
  /** The channel's id for the listing that this is a variation of. */
  parent_id: string | null;
  /** Why nothing can be sent to it. */
  unmanaged: string | null;
  /** When an import last read it, or a check found its figures changed. */
  read_at: Instant | null;
  /** While it is unlinked: the products that it may be, and how a batch last failed with it. */
  matches: JsonText | null;
  import_result: JsonText | null;
  /** Neither it nor its sales are then matched by SKU, until a person links it. */
  unlinked_by_hand: Generated<Flag>;
  /** How many issues the newest report of its properties has. Null without a report. */
  report_issues: number | null;
  error: string | null;
  created_at: Instant;
  updated_at: Instant;
}

interface Calculations extends Synced {
  name: string;
  description: string;
  formula: string;
  type: CalculationType;
  /** The ids of the channels whose default it is. */
  channels: JsonText;
}

interface Tags extends Synced {
  parent_id: number | null;
  name: string;
  description: string;
}

export interface CatalogueTables {
  tags: Tags;
  calculations: Calculations;
  channels: Channels;
  channel_log: ChannelLog;
  channel_memory: ChannelMemory;
  products: Products;
  product_components: ProductComponents;
  product_groups: ProductGroups;
  product_pictures: ProductPictures;
  product_tags: ProductTags;
  listings: Listings;
}
