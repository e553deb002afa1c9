import type { Instant } from '../../../domain/time.ts';
import type { Owned } from './owned.ts';

/** The order that a packing screen had open when it last called. */
interface PackingStations extends Owned {
  user_id: number;
  station: string;
  name: string;
  /** No foreign key: a heartbeat must not wait for a transaction that holds the order. */
  order_id: number;
  seen_at: Instant;
}

export interface PackingTables {
  packing_stations: PackingStations;
}
