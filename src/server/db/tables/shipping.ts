import type { Generated } from 'kysely';
import type { Mills } from '../../../domain/money.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Payment, PrintOptions } from '../../../domain/wire/shipping.ts';
import type { Flag, JsonText } from '../columns.ts';
import type { Owned } from './owned.ts';

interface PostageAccounts extends Owned {
  provider: string;
  /** Which of the provider's accounts it is. Null until the seller has signed in there. */
  remote_id: string | null;
  is_sample: Flag;
  sealed_settings: string;
  sealed_tokens: string | null;
  renewing_until: Instant | null;
  auto_buy: JsonText | null;
}

interface PackagePresets extends Owned {
  content: JsonText;
}

/** A price that a person was shown. Nothing is bought without one. */
interface ShippingQuotes extends Owned {
  order_id: number;
  key: string;
  /** The postage account that gave it. */
  remote_id: string;
  purchase: JsonText;
  cost: Mills;
  /** The batch that has yet to buy it. */
  task_id: number | null;
  created_at: Instant;
}

interface PostagePayments extends Owned {
  kind: Payment['kind'];
  status: Payment['status'];
  /** The caller's name for it, by which a repeat is known. A failed payment gives it up. */
  key: string | null;
  provider: string;
  /** The postage account that was asked. */
  remote_id: string;
  provider_key: string;
  /** What was asked, kept until the outcome is known. A label's holds buyer data. */
  request: JsonText | null;
  amount: Mills;
  order_id: number | null;
  description: string;
  message: string | null;
  is_automatic: Generated<Flag>;
  is_sample: Flag;
  author: string;
  checks: Generated<number>;
  /** When to find out what came of it, unless that is known by then. */
  check_at: Instant | null;
  created_at: Instant;
}

interface ShippingLabels extends Owned {
  order_id: number;
  payment_id: number;
  /** Set from the moment that cancelling is asked for, and cleared if the provider refuses. */
  refund_id: number | null;
  /** Null for one that a person found at the provider after its answer was lost. */
  remote_id: string | null;
  /** The order's revision that it was made for. */
  revision: number;
  carrier: string;
  service: string;
  tracking_number: string;
  has_customs: Flag;
}

interface ShippingFiles extends Owned {
  label_id: number;
  part: PrintOptions['part'];
  pdf: Buffer;
}

export interface ShippingTables {
  postage_accounts: PostageAccounts;
  package_presets: PackagePresets;
  shipping_quotes: ShippingQuotes;
  postage_payments: PostagePayments;
  shipping_labels: ShippingLabels;
  shipping_files: ShippingFiles;
}
