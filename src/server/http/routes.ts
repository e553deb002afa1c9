import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { FastifyBaseLogger, FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Services } from '../services.ts';

export type Http = FastifyInstance<
  Server,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** A feature's list of operations. */
export type Routes = (http: Http, services: Services) => void;

/** For routes where a secret could be guessed by trying. */
export const GUESSING_LIMIT = { max: 120, timeWindow: '1 minute' };

/** The config of such a route that needs no sign-in. */
export const GUESSABLE = { access: 'public', rateLimit: GUESSING_LIMIT } as const;

export const PAGE_SIZE = 500;

const envelope = { success: z.literal(true), message: z.string() };

/** The schema of a successful answer: the envelope and these fields. */
export function answers<Shape extends z.ZodRawShape>(
  shape: Shape,
): { 200: z.ZodObject<typeof envelope & Shape> } {
  return { 200: z.object({ ...envelope, ...shape }) };
}

export function ok<Fields extends object>(
  fields: Fields,
  message = '',
): Fields & { success: true; message: string } {
  return { success: true, message, ...fields };
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}

export interface Page<Item> {
  data: Item[];
  next_cursor: string | null;
}

/** A page of rows that were read in id order. A full page may have another after it. */
export function toPage<Item extends { id: number }>(data: Item[], size = PAGE_SIZE): Page<Item> {
  const last = data.length >= size ? data.at(-1) : undefined;
  return { data, next_cursor: last ? String(last.id) : null };
}
