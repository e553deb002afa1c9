import type { FastifyRequest } from 'fastify';
import { Refusal } from '../../domain/refusal.ts';
import { AUTHORITY_PATH, DEVICES_PATH, LAN_PATH } from '../../domain/lan-paths.ts';
import { isSecure } from '../http/cookies.ts';
import type { Http } from '../http/routes.ts';
import { isLoopback } from '../loopback.ts';
import type { Services } from '../services.ts';

const DEVICES_PAGE_NEEDS = [DEVICES_PATH, LAN_PATH, AUTHORITY_PATH, '/api/setup'];

/**
 * Keeps passwords and cookies off plain HTTP once there is HTTPS. A page's address leads to HTTPS,
 * or, with a local authority, to the page that explains how to trust it.
 */
export function steerPlainRequests(
  http: Http,
  { addresses }: Services,
  way: 'to-https' | 'to-devices-page',
): void {
  const isLan = way === 'to-devices-page';
  http.addHook('onRequest', async (request, reply) => {
    if (isSecure(request) || isOwnCall(request, addresses.local)) return;

    const path = request.url.replace(/\?.*/s, '');
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (isRead && isLan && isForDevicesPage(path)) return;
    const origin = secureOrigin(request);
    if (!isRead || !/^\/(?!api(-token)?\/)/.test(path))
      throw new Refusal('forbidden', `This server takes calls over HTTPS only, at ${origin}.`);
    return reply.redirect(isLan ? DEVICES_PATH : origin + request.url, 307);
  });
}

/** The HTTPS address of `name` on the port that the caller used, which a container may have mapped. */
export function secureOrigin(request: FastifyRequest, name = request.hostname): string {
  const address = `https://${name}:${request.port ?? (isSecure(request) ? 443 : 80)}`;
  if (URL.canParse(address)) return new URL(address).origin;
  throw new Refusal('invalid_input', 'The Host header is not an address.');
}

/** Such as the operator's browser, a health check or the demo's webhooks. It crosses no network. */
function isOwnCall({ socket, hostname }: FastifyRequest, localUrl: string | undefined): boolean {
  const { remoteAddress = '', localAddress } = socket;
  return (
    (isLoopback(remoteAddress) || remoteAddress === localAddress) &&
    (isLoopback(hostname) || (localUrl !== undefined && hostname === new URL(localUrl).hostname))
  );
}

function isForDevicesPage(path: string): boolean {
  return DEVICES_PAGE_NEEDS.includes(path) || /^\/(assets|icons)\/\w[\w.-]*$/.test(path);
}
