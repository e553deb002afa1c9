import type { Generated } from 'kysely';
import type { Mills } from '../../../domain/money.ts';
import type { HoldReason } from '../../../domain/orders/channel-report.ts';
import type { FlagType, SearchType } from '../../../domain/orders/flags.ts';
import type { OrderStatus } from '../../../domain/orders/status.ts';
import type { Instant } from '../../../domain/time.ts';
import type { AuthorType, Order } from '../../../domain/wire/order.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned, Synced } from './owned.ts';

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
  /** The channel's own quantities still include this order's units. */
  stock_untaken: Generated<Flag>;
  hold: HoldReason | null;
  holds_raised: JsonText;
  unpack_due: Generated<Flag>;
  currency: string;
  fulfilled_by: 'seller' | 'marketplace';
  shipping_method: string | null;
  shipping_paid: Mills | null;
  pick_up: Flag;
  ship_after: Instant | null;
  /** Set while the order waits for nothing but its ship-after date. */
  release_at: Instant | null;
  ship_by: Instant | null;
  address: JsonText | null;
  /** The address as the channel last gave it. It differs from `address` once a person corrects that. */
  reported_address: JsonText | null;
  email: string | null;
  gift: Generated<Flag>;
  gift_message: string | null;
  /** What a search by buyer looks through. Null where there is no buyer data to erase. */
  buyer_search: string | null;
  hashes: Generated<JsonText>;
  erased_at: Instant | null;
  tracking: JsonText;
  /** The tracking numbers alone, kept by `saveOrder`. */
  tracking_search: string | null;
  shipped_at: Instant | null;
  closed_at: Instant | null;
  confirmation: Order['confirmation'];
  confirm_after: Instant | null;
  confirmation_error: string | null;
  /** It means nothing while there is no error. */
  confirmation_failures: Generated<number>;
  /** When the channel is next to be told that the order has arrived. */
  acknowledge_after: Instant | null;
}

interface OrderLines extends Owned {
  order_id: number;
  external_id: string;
  product_id: number | null;
  locator: string | null;
  sku: string | null;
  title: string;
  personalisation: string | null;
  is_virtual: Flag;
  price: Mills;
  total: Mills;
  /** What one cost the seller when the line got its product. */
  unit_cost: Mills | null;
  quantity: number;
  cancelled: number;
  shipped: number;
  /** The part of `shipped` that went ahead of the rest, and stays gone if the order is un-shipped. */
  shipped_in_part: number;
  returned: Generated<number>;
  restocked: Generated<number>;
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
  /** What was done, if it was not a change of status. */
  event: string | null;
  author: string;
  at: Instant;
}

interface RecipientKeys extends Owned {
  secret: string;
}

interface RecipientFlags extends Synced {
  name: string;
  type: FlagType;
  note: string;
}

interface RecipientSearches extends Owned {
  flag_id: number;
  type: SearchType;
  hash: string;
  created_at: Instant;
}

export interface OrderTables {
  orders: Orders;
  order_lines: OrderLines;
  order_notes: OrderNotes;
  order_history: OrderHistory;
  recipient_keys: RecipientKeys;
  recipient_flags: RecipientFlags;
  recipient_searches: RecipientSearches;
}
