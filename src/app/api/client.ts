import type { FieldErrors } from '../../domain/refusal.ts';
import { browserTransport } from '../../offline/browser-device.ts';
import type { CallOptions, Reply } from '../../offline/transport.ts';
import { appEvents } from '../state/app-events.ts';

const UNREACHABLE = 'The server cannot be reached. Check your connection and try again.';
/** A person is waiting and can see that, and the server may be waiting for a channel. */
const TIMEOUT_MS = 60_000;

export interface Failure {
  success: false;
  code: string;
  message: string;
  /** The first message for each faulty field. */
  errors: Partial<Record<string, string>>;
}

export type Result<Body> = (Body & { success: true; message: string }) | Failure;

export const transport = browserTransport();

/** The one way that screens call the server. It never throws. */
export async function api<Body = object>(
  method: string,
  path: string,
  body?: object,
  options?: CallOptions,
): Promise<Result<Body>> {
  const reply = await transport.call<Result<Body>>(method, path, {
    timeoutMs: TIMEOUT_MS,
    body,
    ...options,
  });
  if (reply.kind === 'signed-out') appEvents.emit('signed-out');
  return reply.kind === 'ok' ? reply.body : failureOf(reply);
}

function failure(message: string, code = 'failed'): Failure {
  return { success: false, code, message, errors: {} };
}

function failureOf(reply: Exclude<Reply<never>, { kind: 'ok' }>): Failure {
  switch (reply.kind) {
    case 'refused':
      return { ...failure(reply.message, reply.code), errors: firstOfEach(reply.errors) };
    case 'server-error':
      return failure(reply.message, 'server_error');
    case 'signed-out':
      return failure('Your login has ended. Log in again.', 'not_signed_in');
    case 'unreachable':
      return failure(UNREACHABLE, 'unreachable');
  }
}

function firstOfEach(errors: FieldErrors = {}): Failure['errors'] {
  return Object.fromEntries(
    Object.entries(errors).map(([field, messages]) => [field, messages[0]]),
  );
}

/** A failure in one sentence, for places that have no fields to put errors beside. */
export function explain({ message, errors }: Failure): string {
  return Object.values(errors).join(' ') || message;
}
