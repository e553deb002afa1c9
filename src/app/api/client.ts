import type { FieldErrors } from '../../domain/refusal.ts';
import { browserTransport } from '../../offline/browser-device.ts';
import type { CallOptions, Reply } from '../../offline/transport.ts';
import { appEvents } from '../state/app-events.ts';
import { noteServerVersion } from '../state/updates.ts';
import { fallbackMessage } from './fallbacks.ts';

const UNREACHABLE = 'The server cannot be reached. Check your connection and try again.';
/** A person is waiting and can see that, and the server may be waiting for a channel. */
const TIMEOUT_MS = 60_000;

export interface Failure {
  success: false;
  code: string;
  message: string;
  /** The first message for each faulty field, under its name in both snake and camel case. */
  errors: Partial<Record<string, string>>;
}

export type Result<Body> = (Body & { success: true; message: string }) | Failure;

/** When the sign-in will end, by this device's clock, as the server last said. */
export const signInEnd: { atMs?: number } = {};

export const transport = browserTransport((headers) => {
  const [version, expires, sentAt] = [
    headers.get('x-app-version'),
    headers.get('x-session-expires'),
    headers.get('date'),
  ];
  if (version) noteServerVersion(version);
  if (expires)
    signInEnd.atMs = Date.parse(expires) + (sentAt ? Date.now() - Date.parse(sentAt) : 0);
});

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
  if (reply.kind !== 'ok') return failureOf(reply, fallbackMessage(method, path));
  return reply.body.success
    ? reply.body
    : failure(reply.body.message || fallbackMessage(method, path), reply.body.code);
}

export function failure(message: string, code = 'failed'): Failure {
  return { success: false, code, message, errors: {} };
}

function failureOf(reply: Exclude<Reply<never>, { kind: 'ok' }>, fallback: string): Failure {
  switch (reply.kind) {
    case 'refused':
      return {
        ...failure(reply.message || fallback, reply.code),
        errors: firstOfEach(reply.errors),
      };
    case 'server-error':
      return failure(reply.message || fallback, 'server_error');
    case 'signed-out':
      return failure('Your login has ended. Log in again.', 'not_signed_in');
    case 'unreachable':
      return failure(UNREACHABLE, 'unreachable');
  }
}

function firstOfEach(errors: FieldErrors = {}): Failure['errors'] {
  const spellings = (field: string): string[] => [
    field,
    field.replace(/_([a-z])/g, (_match, letter: string) => letter.toUpperCase()),
    field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  ];
  return Object.fromEntries(
    Object.entries(errors).flatMap(([field, [first]]) =>
      spellings(field).map((name) => [name, first]),
    ),
  );
}

/** A failure in one sentence, for places that have no fields to put errors beside. */
export function explain({ message, errors }: Failure): string {
  return [...new Set(Object.values(errors))].join(' ') || message;
}
