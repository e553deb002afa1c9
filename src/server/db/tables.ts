import type { Generated, Selectable } from 'kysely';
import type { Mills } from '../../domain/money.ts';
import type { HoldReason } from '../../domain/orders/channel-report.ts';
import type { OrderStatus } from '../../domain/orders/status.ts';
import type { Role } from '../../domain/permissions.ts';
import type { ProductStatus } from '../../domain/product-status.ts';
import type { OpeningBalance } from '../../domain/stock/line-position.ts';
import type { Instant } from '../../domain/time.ts';
import type { AuthorType, Order } from '../../domain/wire/order.ts';
import type { MovementKind } from '../../domain/wire/product.ts';
import type { Receipt, SyncedTable } from '../../domain/wire/sync.ts';
import type { Task } from '../../domain/wire/task.ts';
import type { Flag, JsonText } from './columns.ts';

interface Owned {
  id: Generated<number>;
  account_id: number;
}

/** A row that devices mirror. `version` is the account's version when it last changed. */
interface Synced extends Owned {
  version: number;
  created_at: Instant;
  updated_at: Instant;
}

interface Accounts {
  id: Generated<number>;
  uuid: string;
  name: string;
  is_demo: Flag;
  version: number;
  epoch: string;
  /** Tombstones up to this version have been pruned. */
  tombstone_floor: number;
  config: JsonText;
  created_at: Instant;
}

interface Users {
  id: Generated<number>;
  uuid: string;
  username: string;
  username_key: string;
  email: string;
  email_key: string;
  first_name: string;
  last_name: string;
  password_hash: string | null;
  last_login_at: Instant | null;
  created_at: Instant;
}

interface Memberships extends Owned {
  user_id: number;
  role: Role;
  permissions: JsonText;
}

interface Sessions extends Owned {
  token_hash: string;
  user_id: number;
  lifetime_ms: number;
  expires_at: Instant;
  created_at: Instant;
}

interface Channels extends Synced {
  type: string;
  name: string;
  enable_push: Flag;
  buffer: Generated<number>;
  max_quantity: number | null;
  sealed_settings: string | null;
  /** The unguessable part of the channel's webhook address. */
  webhook_token: string;
  /** The address that the channel was last asked to call. */
  webhook_url: string | null;
  orders_fetched_at: Instant | null;
  next_poll_at: Instant | null;
  poll_error: string | null;
  push_error: string | null;
  push_failures: Generated<number>;
  push_retry_at: Instant | null;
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
  is_pack: Generated<Flag>;
  detail: JsonText;
  properties: JsonText;
  /** When each edited field was last changed, which decides between two offline edits. */
  field_times: JsonText;
  opening_source: OpeningBalance['source'];
  counted_at: Instant | null;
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
  /** What the channel last reported or accepted. */
  remote_quantity: number | null;
  remote_price: Mills | null;
  /** What the channel should hold. */
  target_quantity: number | null;
  target_price: Mills | null;
  /** The account version at which a push became due; null when none is. */
  push_version: number | null;
  price_due: Generated<Flag>;
  error: string | null;
  created_at: Instant;
  updated_at: Instant;
}

interface Orders extends Synced {
  channel_id: number;
  external_id: string;
  number: string;
  portal: string;
  status: OrderStatus;
  revision: Generated<number>;
  channel_status: OrderStatus | null;
  channel_updated_at: Instant | null;
  /** A hash of the channel's last report, to recognise a repeat. */
  channel_digest: string | null;
  hold: HoldReason | null;
  holds_raised: JsonText;
  currency: string;
  fulfilled_by: 'seller' | 'marketplace';
  shipping_method: string | null;
  shipping_paid: Mills | null;
  pick_up: Flag;
  ship_after: Instant | null;
  /** Set while the order waits for nothing but its ship-after date. */
  release_at: Instant | null;
  address: JsonText | null;
  tracking: JsonText;
  shipped_at: Instant | null;
  closed_at: Instant | null;
  confirmation: Order['confirmation'];
  confirm_after: Instant | null;
  confirmation_error: string | null;
}

interface OrderLines extends Owned {
  order_id: number;
  external_id: string;
  product_id: number | null;
  locator: string | null;
  sku: string | null;
  title: string;
  is_virtual: Flag;
  price: Mills;
  total: Mills;
  quantity: number;
  cancelled: number;
  shipped: number;
  /** The part of `shipped` that went ahead of the rest, and stays gone if the order is un-shipped. */
  shipped_in_part: number;
  returned: Generated<number>;
  restocked: Generated<number>;
}

/** What the ledger holds so far for one order line and one stocked product. */
interface Allocations extends Owned {
  order_id: number;
  order_line_id: number;
  product_id: number;
  per_unit: number;
  reserved: number;
  packed: number;
  shipped: number;
  restocked: number;
  short: Generated<Flag>;
}

interface OrderNotes extends Owned {
  order_id: number;
  client_id: string;
  author_type: AuthorType;
  author: string;
  content: string;
  created_at: Instant;
}

interface OrderHistory extends Owned {
  order_id: number;
  status: OrderStatus;
  author: string;
  at: Instant;
}

interface StockMovements extends Owned {
  product_id: number;
  kind: MovementKind;
  on_hand_delta: number;
  reserved_delta: number;
  packed_delta: number;
  reason: string;
  order_id: number | null;
  user_id: number | null;
  author: string;
  /** When it happened in the warehouse, which for offline work is before `posted_at`. */
  at: Instant;
  posted_at: Instant;
}

interface Receipts extends Owned {
  mutation_id: string;
  user_id: number | null;
  outcome: Receipt['outcome'];
  code: string | null;
  message: string | null;
  version: number;
  created_at: Instant;
}

interface Tombstones extends Owned {
  table_name: SyncedTable;
  row_id: number;
  version: number;
  created_at: Instant;
}

interface Uploads extends Owned {
  name: string;
  content: Buffer;
  created_at: Instant;
}

interface Tasks extends Owned {
  user_id: number | null;
  kind: Task['kind'];
  status: Task['status'];
  done: Generated<number>;
  total: number | null;
  counts: JsonText;
  problems: JsonText;
  message: string | null;
  created_at: Instant;
}

interface Jobs {
  id: Generated<number>;
  key: string;
  job: JsonText;
  state: 'waiting' | 'running' | 'retrying';
  attempts: Generated<number>;
  run_at: Instant;
}

export interface Tables {
  accounts: Accounts;
  users: Users;
  memberships: Memberships;
  sessions: Sessions;
  channels: Channels;
  products: Products;
  product_components: ProductComponents;
  listings: Listings;
  orders: Orders;
  order_lines: OrderLines;
  allocations: Allocations;
  order_notes: OrderNotes;
  order_history: OrderHistory;
  stock_movements: StockMovements;
  receipts: Receipts;
  tombstones: Tombstones;
  uploads: Uploads;
  tasks: Tasks;
  jobs: Jobs;
}

export type Row<Name extends keyof Tables> = Selectable<Tables[Name]>;
