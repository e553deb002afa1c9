import { z } from 'zod';
import { invalidField } from '../../domain/refusal.ts';
import { storableText } from '../../domain/text.ts';
import { addMs, MINUTE_MS } from '../../domain/time.ts';
import type { Actor } from '../context.ts';
import type { Services } from '../services.ts';
import { jsonIn } from './http.ts';

const STATE_LIFETIME_MS = 30 * MINUTE_MS;

const begun = z.object({ userId: z.int().nullable(), until: z.string(), facts: z.unknown() });

/**
 * Where the platform sends the browser back to. Without a public address that is a page which does
 * not load and never leaves the seller's machine, and the seller pastes its address.
 */
export function landingUrl({ addresses }: Services, path: string): string {
  return `${addresses.public ?? 'https://localhost'}${path}`;
}

/** An OAuth `state`. It is sealed, so the platform cannot read the facts, and nobody can forge one. */
export function signInState({ vault, clock }: Services, { userId }: Actor, facts: object): string {
  const until = addMs(clock().toISOString(), STATE_LIFETIME_MS);
  const sealed = vault.seal(JSON.stringify({ userId, until, facts }));
  return Buffer.from(sealed, 'base64').toString('base64url');
}

/** Reads the address that the platform sent the browser to: its code, and the facts in its state. */
export function readSignIn<Facts extends object>(
  { vault, clock }: Services,
  actor: Actor,
  address: string,
  schema: z.ZodType<Facts>,
): Facts & { code: string } {
  const query = URL.canParse(address) ? new URL(address).searchParams : new URLSearchParams();
  const [code, state, error] = [query.get('code'), query.get('state'), query.get('error')];
  if (error)
    throw invalidField('url', `The platform did not give access: ${storableText(error, 100)}`);
  if (!code || !state)
    throw invalidField('url', 'Paste the whole address of the page that signing in led to.');

  const pending = begun.safeParse(jsonIn(vault.open(state) ?? '')).data;
  const facts = schema.safeParse(pending?.facts).data;
  if (pending?.userId !== actor.userId || !facts)
    throw invalidField('url', 'That sign-in was not begun by you, here. Sign in again.');
  if (pending.until < clock().toISOString())
    throw invalidField('url', 'That sign-in has expired. Sign in again.');
  return { ...facts, code };
}
