import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { sameSecret } from '../../secrets.ts';

const TIMESTAMP_HEADER = 'x-oblivia-timestamp';
const SIGNATURE_HEADER = 'x-oblivia-signature';
const TOLERANCE_SECONDS = 300;

/** What a webhook signs in place of a method and path, which proxies may rewrite. */
export const WEBHOOK_TARGET = 'WEBHOOK';

export interface Signable {
  /** The method and the path below `/oblivia/v1` with its query, such as `GET /store`. */
  target: string;
  body: string | Buffer;
}

function signature(key: string, timestamp: string, { target, body }: Signable): string {
  return createHmac('sha256', key).update(`${timestamp}\n${target}\n`).update(body).digest('hex');
}

export function signatureHeaders(
  key: string,
  message: Signable,
  now: Date,
): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000));
  return { [TIMESTAMP_HEADER]: timestamp, [SIGNATURE_HEADER]: signature(key, timestamp, message) };
}

export function isSigned(
  key: string,
  message: Signable,
  headers: IncomingHttpHeaders,
  now: Date,
): boolean {
  const timestamp = String(headers[TIMESTAMP_HEADER]);
  const recent = Math.abs(now.getTime() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  return (
    recent && sameSecret(String(headers[SIGNATURE_HEADER]), signature(key, timestamp, message))
  );
}
