import type { Generated } from 'kysely';
import type { Instant } from '../../../domain/time.ts';
import type { MovementKind } from '../../../domain/wire/product.ts';
import type { Flag } from '../columns.ts';
import type { Owned } from './owned.ts';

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

interface StockMovements extends Owned {
  product_id: number;
  kind: MovementKind;
  on_hand_delta: number;
  reserved_delta: number;
  packed_delta: number;
  reason: string;
  order_id: number | null;
  purchase_order_id: number | null;
  user_id: number | null;
  author: string;
  /** When it happened in the warehouse, which for offline work is before `posted_at`. */
  at: Instant;
  posted_at: Instant;
}

export interface LedgerTables {
  allocations: Allocations;
  stock_movements: StockMovements;
}
