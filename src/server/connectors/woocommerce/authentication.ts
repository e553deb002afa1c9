import { createHmac, randomUUID } from 'node:crypto';

/** Hosts may strip the header, and WordPress takes only signed calls where it believes that it lacks HTTPS. */
export const AUTHENTICATIONS = ['header', 'query', 'signature'] as const;

export interface Keys {
  consumerKey: string;
  consumerSecret: string;
  authentication: (typeof AUTHENTICATIONS)[number];
}

/** Gives the call's address and headers with the keys in them. The address must never be shown or logged. */
export function authenticate(
  { consumerKey, consumerSecret, authentication }: Keys,
  method: string,
  address: URL,
  now: Date,
): { url: string; headers: Record<string, string> } {
  if (authentication === 'header') {
    const authorization = `Basic ${Buffer.from(`${consumerKey}:${consumerSecret}`).toString('base64')}`;
    return { url: address.href, headers: { authorization } };
  }

  const url = new URL(address);
  if (authentication === 'query') {
    url.searchParams.set('consumer_key', consumerKey);
    url.searchParams.set('consumer_secret', consumerSecret);
  } else {
    url.searchParams.set('oauth_consumer_key', consumerKey);
    url.searchParams.set('oauth_nonce', randomUUID());
    url.searchParams.set('oauth_signature_method', 'HMAC-SHA256');
    url.searchParams.set('oauth_timestamp', String(Math.floor(now.getTime() / 1000)));
    url.searchParams.set('oauth_signature', oauthSignature(method, url, consumerSecret));
  }
  return { url: url.href, headers: {} };
}

/** One-legged OAuth 1.0a, as in section 3.4 of RFC 5849. */
export function oauthSignature(method: string, url: URL, consumerSecret: string): string {
  const parameters = new URLSearchParams(url.searchParams);
  parameters.delete('oauth_signature');
  parameters.sort();
  const pairs = Array.from(parameters, (pair) => pair.map(percentEncoded).join('='));
  const signed = [method, url.origin + url.pathname, pairs.join('&')].map(percentEncoded).join('&');
  return createHmac('sha256', `${consumerSecret}&`).update(signed).digest('base64');
}

function percentEncoded(text: string): string {
  return encodeURIComponent(text).replace(
    /[!'()*]/g,
    (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}
