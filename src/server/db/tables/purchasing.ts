import type { Generated } from 'kysely';
import type { Mills } from '../../../domain/money.ts';
import type { Day } from '../../../domain/days.ts';
import type { Instant } from '../../../domain/time.ts';
import type { Flag } from '../columns.ts';
import type { Owned, Synced } from './owned.ts';

interface Vendors extends Synced {
  name: string;
  contact: string;
  website: string;
  email: string;
  phone: string;
  fax: string;
  address: string;
  lead_time: Generated<number>;
  notes: string;
}

interface PurchaseOrders extends Synced {
  vendor_id: number;
  po_number: string;
  ordered_on: Day;
  expected_on: Day | null;
  completed_on: Day | null;
  draft: Generated<Flag>;
  notes: string;
}

interface PurchaseLines extends Owned {
  purchase_order_id: number;
  name: string;
  code: string;
  quantity: number;
  received: Generated<number>;
  unit_cost: Mills | null;
}

interface PurchaseLineProducts extends Owned {
  line_id: number;
  product_id: number;
  /** Units of the product in one unit of the line. */
  quantity: number;
  /** When a receipt last went to the ledger. */
  applied_at: Instant | null;
}

export interface PurchasingTables {
  vendors: Vendors;
  purchase_orders: PurchaseOrders;
  purchase_lines: PurchaseLines;
  purchase_line_products: PurchaseLineProducts;
}
