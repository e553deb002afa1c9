import { isDispatched, OrderStatus } from '../../domain/orders/status.ts';
import { isComplete, judgeScan, type Step } from '../../domain/packing/box.ts';
import { orderIdOnSlip, slipCode } from '../../domain/packing/codes.ts';
import type { Clock } from '../../domain/time.ts';
import type { Order } from '../../domain/wire/order.ts';
import type { DeviceDb } from '../device-db.ts';
import { findOrdersByNumber, readOrders } from '../mirror.ts';
import {
  isPackable,
  isPackedHere,
  lastOpenOrder,
  readBench,
  saveProgress,
  withSteps,
} from './bench.ts';
import type { Bench, Feedback, StationState } from './state.ts';

const { Ready, Packed, Shipped } = OrderStatus;

export interface StationOptions {
  db: DeviceDb;
  clock: Clock;
  /** Queues a status change. True once it is safely on disk. */
  move: (order: Order, to: OrderStatus) => Promise<boolean>;
  onChange: (state: StationState) => void;
}

/** What an action comes to. Without a `bench` key, the bench stays as it is. */
type Outcome = { feedback: Feedback; bench?: Bench | undefined } | undefined;

const cleared = (feedback: Feedback = { kind: 'idle' }): Outcome => ({
  bench: undefined,
  feedback,
});

/**
 * Scan to verify, without the screen. A scanner does not wait for the database, so every action
 * joins one queue and is judged against what the action before it left.
 */
export class Station {
  readonly #options: StationOptions;
  #state: StationState = { bench: undefined, feedback: { kind: 'idle' }, volatile: false };
  #queue = Promise.resolve();

  constructor(options: StationOptions) {
    this.#options = options;
  }

  /** Returns to the order that was open before a reload, unless its box was filled and has shipped. */
  resume(): Promise<void> {
    return this.#inTurn(async () => {
      const { db, clock } = this.#options;
      const order = await this.#order(await lastOpenOrder(db, clock().getTime()));
      if (!order) return cleared();
      const bench = await readBench(db, order);
      if (!isDispatched(order.status) || !isComplete(bench.box))
        return { bench, feedback: standing(bench) };
      await db.boxes.delete(order.id);
      return cleared();
    });
  }

  open(orderId: number): Promise<void> {
    return this.#inTurn(async () => {
      const order = await this.#order(orderId);
      if (order) return this.#open(order);
      return { feedback: { kind: 'unknown-order', code: slipCode(orderId) } };
    });
  }

  /** Clears the bench. The counts of an unfinished box are kept. */
  close(): Promise<void> {
    return this.#inTurn(() => cleared());
  }

  scan(code: string): Promise<void> {
    return this.#inTurn((bench) => {
      if (!bench || !(isPackable(bench.order) || isPackedHere(bench))) return this.#scanOther(code);
      const verdict = judgeScan(bench.box, code);
      if (verdict.kind === 'right')
        return this.#count(bench, verdict.step, { kind: 'right', item: verdict.item });
      return verdict.kind === 'too-many' ? { feedback: verdict } : this.#scanOther(code);
    });
  }

  /** Counts an item by hand. `change` is given the count so far. */
  recount(key: string, change: (count: number) => number): Promise<void> {
    return this.#inTurn((bench) => {
      const item = bench?.box.items.find((each) => each.key === key);
      if (!bench || !item) return undefined;
      const added = Math.max(0, change(item.count)) - item.count;
      if (added > 0 && item.count + added > item.quantity)
        return { feedback: { kind: 'too-many', item } };
      if (added === 0 || !isPackable(bench.order)) return undefined;
      return this.#count(
        bench,
        { [key]: added },
        { kind: added > 0 ? 'right' : 'recounted', item },
      );
    });
  }

  /** Marks a box Packed that is complete already: it has nothing to scan, or saving failed before. */
  finish(): Promise<void> {
    return this.#inTurn((bench) =>
      bench && isPackable(bench.order) && isComplete(bench.box)
        ? this.#count(bench, {}, { kind: 'done' })
        : undefined,
    );
  }

  /** Takes back the last count. If that one closed the box, the order is Ready again. */
  undo(): Promise<void> {
    return this.#inTurn(async (bench) => {
      if (!bench || bench.progress.steps.length === 0) return undefined;
      const reopened = isPackedHere(bench) ? await this.#moved(bench, Ready) : bench;
      if (!reopened) return { feedback: { kind: 'not-saved' } };
      if (!isPackable(reopened.order)) return undefined;
      const steps = bench.progress.steps.slice(0, -1);
      return { bench: withSteps(reopened, steps), feedback: { kind: 'undone' } };
    });
  }

  /** Takes in what has become of the open order, and speaks up if that matters to the packer. */
  refresh(): Promise<void> {
    return this.#inTurn(async (before) => {
      if (!before) return undefined;
      const order = await this.#order(before.order.id);
      if (!order) return cleared();
      const bench = await readBench(this.#options.db, order, before.progress);
      return { bench, feedback: newsBetween(before, bench) ?? this.#state.feedback };
    });
  }

  /** A code that is none of the open order's items: a slip, an order's number or a mistake. */
  async #scanOther(code: string): Promise<Outcome> {
    const { bench, feedback } = this.#state;
    const { db } = this.#options;
    const slipId = orderIdOnSlip(code);
    const orders = await (slipId ? readOrders(db, [slipId]) : findOrdersByNumber(db, code));
    const packable = orders.filter(isPackable);
    const likely = packable.length > 0 ? packable : orders;
    const [order, another] = likely;
    const packing = bench !== undefined && isPackable(bench.order);

    if (!order) {
      if (packing && !slipId) return { feedback: { kind: 'wrong', code } };
      const isItsItem = bench && judgeScan(bench.box, code).kind !== 'not-in-order';
      return { feedback: isItsItem ? { kind: 'stop' } : { kind: 'unknown-order', code } };
    }
    if (bench?.order.id === order.id && !another) return { feedback: standing(bench) };

    // A bare number may well be a wrong item's SKU, so it never swaps orders without a word.
    const needsWarning = packing && (bench.progress.steps.length > 0 || !slipId);
    const warned = feedback.kind === 'unfinished' && feedback.code === code;
    if (needsWarning && !warned) return { feedback: { kind: 'unfinished', code } };
    return another ? cleared({ kind: 'choose', orders: likely }) : this.#open(order);
  }

  async #open(order: Order): Promise<Outcome> {
    const current = this.#state.bench;
    const counts = current?.order.id === order.id ? current.progress : undefined;
    const bench = await readBench(this.#options.db, order, counts);
    return { bench, feedback: standing(bench) };
  }

  async #count(before: Bench, step: Step, feedback: Feedback): Promise<Outcome> {
    const bench = withSteps(before, [...before.progress.steps, step]);
    if (!isComplete(bench.box)) return { bench, feedback };
    const packed = await this.#moved(bench, Packed);
    return { bench: packed ?? bench, feedback: { kind: packed ? 'done' : 'not-saved' } };
  }

  async #moved(bench: Bench, status: OrderStatus): Promise<Bench | undefined> {
    const saved = await this.#options.move(bench.order, status);
    return saved ? { ...bench, order: { ...bench.order, status } } : undefined;
  }

  async #order(id: number | undefined): Promise<Order | undefined> {
    return id === undefined ? undefined : (await readOrders(this.#options.db, [id]))[0];
  }

  /** The counts are stored before they are shown, so that what the packer has seen survives a reload. */
  #inTurn(action: (bench: Bench | undefined) => Outcome | Promise<Outcome>): Promise<void> {
    const { db, clock, onChange } = this.#options;
    this.#queue = this.#queue.then(async () => {
      const before = this.#state.bench;
      // No action can fail after it has queued a change, so a second try never queues it twice.
      const outcome = await db
        .withReconnect(async () => action(before))
        .catch((error: unknown): Outcome => {
          console.warn(error);
          return { feedback: { kind: 'failed' } };
        });
      if (!outcome) return;

      const state = { ...this.#state, ...outcome };
      if (state.bench?.progress.steps !== before?.progress.steps)
        state.volatile = !(await saveProgress(db, before, state.bench, clock().getTime()));
      this.#state = state;
      onChange(state);
    });
    return this.#queue;
  }
}

/** What to say of an order as it stands. */
function standing(bench: Bench): Feedback {
  if (isPackedHere(bench)) return { kind: 'done' };
  return { kind: isPackable(bench.order) ? 'opened' : 'stop' };
}

function newsBetween(before: Bench, after: Bench): Feedback | undefined {
  const [was, is] = [before.order.status, after.order.status];
  if (isPackedHere(before) && is === Shipped) return undefined;
  if (was !== is && !isPackable(after.order)) return { kind: 'stop' };
  if (!isPackable(after.order)) return undefined;
  const needs = ({ box }: Bench): string =>
    box.items
      .map(({ key, quantity }) => `${key} ${quantity}`)
      .toSorted()
      .join();
  if (before.order.revision !== after.order.revision || needs(before) !== needs(after))
    return { kind: 'changed' };
  return was === is ? undefined : { kind: 'opened' };
}
