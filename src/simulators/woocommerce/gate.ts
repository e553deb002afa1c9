import type { FastifyRequest } from 'fastify';
import type { Clock } from '../../domain/time.ts';
import { oauthSignature } from '../../server/connectors/woocommerce/authentication.ts';
import { randomToken } from '../../server/secrets.ts';
import { refusal } from '../simulator.ts';

const SIGNATURE_LIFE_S = 15 * 60;
export const NOT_SIGNED_IN = 'Sorry, you cannot list resources.';

/** Decides who is calling, as the store's host lets WordPress see it. */
export class Gate {
  readonly keys = { consumerKey: `ck_${randomToken()}`, consumerSecret: `cs_${randomToken()}` };
  isReadOnly = false;
  dropsHeader = false;
  /** Off behind a proxy that does not say so. Only signed calls then work. */
  seesHttps = true;

  readonly #origin: string;
  readonly #clock: Clock;
  readonly #nonces = new Set<string | null>();

  constructor(origin: string, clock: Clock) {
    this.#origin = origin;
    this.#clock = clock;
  }

  admit({ method, originalUrl, headers }: FastifyRequest): void {
    const url = new URL(originalUrl, this.#origin);
    const query = url.searchParams;
    const basic = Buffer.from(
      headers.authorization?.slice('Basic '.length) ?? '',
      'base64',
    ).toString();
    const [key, secret] = query.has('consumer_key')
      ? [query.get('consumer_key'), query.get('consumer_secret')]
      : (this.dropsHeader ? '' : basic).split(':');

    if (query.get('oauth_consumer_key') === this.keys.consumerKey)
      this.#checkSignature(method, url);
    else if (!this.seesHttps || key !== this.keys.consumerKey) throw refusal(401, NOT_SIGNED_IN);
    else if (secret !== this.keys.consumerSecret) throw refusal(401, 'Consumer secret is invalid.');
    if (this.isReadOnly && method !== 'GET')
      throw refusal(401, 'The API key provided does not have write permissions.');
  }

  #checkSignature(method: string, url: URL): void {
    const query = url.searchParams;
    if (query.get('oauth_signature') !== oauthSignature(method, url, this.keys.consumerSecret))
      throw refusal(401, 'Invalid signature.');
    const ageSeconds = this.#clock().getTime() / 1000 - Number(query.get('oauth_timestamp'));
    if (!(Math.abs(ageSeconds) <= SIGNATURE_LIFE_S)) throw refusal(401, 'Invalid timestamp.');
    if (this.#nonces.has(query.get('oauth_nonce'))) throw refusal(401, 'Invalid nonce.');
    this.#nonces.add(query.get('oauth_nonce'));
  }
}
