import type { Box, ItemNames, Step } from '../../domain/packing/box.ts';
import type { Item, LineToPack, PackingSort } from '../../domain/packing/contents.ts';
import type { Order } from '../../domain/wire/order.ts';

/** What has been counted into one order's box on this device. */
export interface BoxProgress {
  orderId: number;
  /** The order's revision when counting began. */
  revision: number;
  /** How many of its units had shipped by then. */
  shipped: number;
  steps: Step[];
  names: ItemNames;
  /** It is the order on the packing screen, which a reload returns to. */
  open: boolean;
  touchedAtMs: number;
}

/** The order in front of the packer. */
export interface Bench {
  order: Order;
  lines: LineToPack[];
  sort: PackingSort;
  progress: BoxProgress;
  box: Box;
}

/** The station's answer to the last thing that happened. */
export type Feedback =
  | { kind: 'idle' }
  | { kind: 'unknown-order'; code: string }
  | { kind: 'choose'; orders: Order[] }
  | { kind: 'opened' | 'changed' | 'done' | 'stop' | 'undone' }
  | { kind: 'right' | 'recounted' | 'too-many'; item: Item }
  | { kind: 'wrong'; code: string }
  | { kind: 'unfinished'; code: string }
  | { kind: 'not-saved' | 'failed' };

export interface StationState {
  bench: Bench | undefined;
  feedback: Feedback;
  /** The device would not store the counts, so a reload would lose them. */
  volatile: boolean;
}
