import type { FastifyRequest } from 'fastify';
import { Refusal } from '../../domain/refusal.ts';
import type { Http } from './routes.ts';

export const MEGABYTE = 1024 * 1024;
export const MAX_BODY_BYTES = 4 * MEGABYTE;
const MAX_DEPTH = 32;
/** Twice the longest list that any route takes. */
const MAX_ENTRIES = 100_000;

const figure = (number: number): string => number.toLocaleString('en-US');

/** For all calls from one address, on routes that set no limit of their own. */
export const RATE_LIMIT = {
  max: 30_000,
  timeWindow: '1 minute',
  errorResponseBuilder: (_request: FastifyRequest, limit: { max: number; after: string }) =>
    new Refusal(
      'rate_limited',
      `More than ${figure(limit.max)} calls a minute came from your address. Try again in ${limit.after}.`,
    ),
};

export function bodyTooLarge({ routeOptions }: FastifyRequest): Refusal {
  return new Refusal(
    'too_large',
    `The body is larger than ${routeOptions.bodyLimit / MEGABYTE} MB.`,
  );
}

/** Why a JSON text is not worth parsing, if it is not. Its syntax is left to the parser. */
export function excessIn(json: string): Refusal | undefined {
  const outerEntries: number[] = [];
  let entries = 1;

  for (let at = 0; at < json.length; at++) {
    switch (json.charAt(at)) {
      case '"':
        for (at++; at < json.length && json[at] !== '"'; at++) if (json[at] === '\\') at++;
        break;
      case '[':
      case '{':
        if (outerEntries.push(entries) > MAX_DEPTH)
          return new Refusal('too_large', `The JSON is nested more than ${MAX_DEPTH} levels deep.`);
        entries = 1;
        break;
      case ']':
      case '}':
        entries = outerEntries.pop() ?? 1;
        break;
      case ',':
        if (++entries > MAX_ENTRIES)
          return new Refusal(
            'too_large',
            `A list or object has more than ${figure(MAX_ENTRIES)} entries.`,
          );
    }
  }
  return undefined;
}

export function limitJsonBodies(http: Http): void {
  const parse = http.getDefaultJsonParser('error', 'error');
  http.addContentTypeParser<string>(
    'application/json',
    { parseAs: 'string' },
    (request, json, done) => {
      const excess = excessIn(json);
      if (excess) done(excess);
      else void parse(request, json, done);
    },
  );
}
