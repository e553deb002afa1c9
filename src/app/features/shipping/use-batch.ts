import { useEffect, useRef, useState } from 'react';
import { formatMoney, parseMoney, sumMoney } from '../../../domain/money.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { PackagePreset, Rate, Rating } from '../../../domain/wire/shipping.ts';
import type { Task } from '../../../domain/wire/task.ts';
import { api, explain, type Result } from '../../api/client.ts';
import { useTask } from '../../api/use-task.ts';

const RATED_AT_ONCE = 3;

export type Quote = { rating: Rating; rate: Rate } | { problem: string };

export interface Batch {
  /** An order's price, or why it has none or was not bought. */
  quoteOf: (order: Order) => Quote | undefined;
  progress: { label: string; done: number; total: number | null } | undefined;
  rate: (orders: readonly Order[], preset: PackagePreset | undefined) => Promise<void>;
  buy: (rates: readonly Rate[]) => Promise<Result<object>>;
  forgetRates: () => void;
  task: Task | undefined;
}

export function totalOf(rates: readonly Rate[]): string {
  return formatMoney(sumMoney(rates.flatMap(({ cost }) => parseMoney(cost) ?? [])));
}

async function quote({ id }: Order, preset: PackagePreset | undefined): Promise<Quote> {
  const { packaging, inches, emptyOunces } = preset ?? {};
  const body = { packaging, inches, emptyOunces };
  const result = await api<Rating>('POST', `/api/shipping/${id}/rates`, body);
  if (!result.success) return { problem: explain(result) };
  const rate = result.rates.find(({ rateId }) => rateId === result.recommended);
  return rate ? { rating: result, rate } : { problem: 'There is no rate.' };
}

/** Rates orders one by one from the page. Buying is a task on the server, which outlasts the page. */
export function useBatch(): Batch {
  const [quotes, setQuotes] = useState<ReadonlyMap<number, Quote>>(new Map());
  const [rateCount, setRateCount] = useState(0);
  const [task, follow] = useTask();
  const waiting = useRef<Order[]>([]);
  useEffect(() => () => void waiting.current.splice(0), []);

  function forgetRates(): void {
    setQuotes(new Map());
    follow(undefined);
  }

  async function rate(orders: readonly Order[], preset: PackagePreset | undefined): Promise<void> {
    forgetRates();
    setRateCount(orders.length);
    waiting.current = [...orders];
    async function work(): Promise<void> {
      for (let order; (order = waiting.current.shift());) {
        const [{ id }, found] = [order, await quote(order, preset)];
        setQuotes((known) => new Map(known).set(id, found));
      }
    }
    await Promise.all(Array.from({ length: RATED_AT_ONCE }, work));
    setRateCount(0);
  }

  async function buy(rates: readonly Rate[]): Promise<Result<object>> {
    const body = { rateIds: rates.map(({ rateId }) => rateId), total: totalOf(rates) };
    const result = await api<{ task: Task }>('POST', '/api/shipping/batches', body);
    if (result.success) follow(result.task);
    return result;
  }

  function quoteOf({ id }: Order): Quote | undefined {
    const problem = task?.problems.find(({ row }) => row === id)?.message;
    return problem === undefined ? quotes.get(id) : { problem };
  }

  function progress(): Batch['progress'] {
    if (rateCount > 0) return { label: 'Getting rates', done: quotes.size, total: rateCount };
    if (task?.status !== 'running') return undefined;
    return { label: 'Buying labels', done: task.done, total: task.total };
  }

  return { quoteOf, progress: progress(), rate, buy, forgetRates, task };
}
