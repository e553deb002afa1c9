import { toDataURL } from 'qrcode';
import { Refusal } from '../../domain/refusal.ts';
import { AUTHORITY_PATH, DEVICES_PATH, LAN_PATH } from '../../domain/lan-paths.ts';
import { lanState } from '../../domain/wire/lan.ts';
import { answers, ok, type Http } from '../http/routes.ts';
import type { Https } from './https.ts';
import { secureOrigin } from './plain-requests.ts';

export function lanRoutes(http: Http, https: Https | undefined): void {
  http.get(
    LAN_PATH,
    {
      // Drawing a QR code is work that anyone may ask for.
      config: { access: 'public', rateLimit: { max: 600, timeWindow: '1 minute' } },
      schema: {
        summary: 'What a device needs to trust a server that runs with --lan',
        response: answers(lanState.shape),
      },
    },
    async (request, reply) => {
      if (!https?.authority) return ok({ lan: null });
      const { name, root } = https.authority;
      const here = secureOrigin(request);
      const addresses = https.hosts().map((host) => secureOrigin(request, host));
      const page = plainOrigin(addresses[0] ?? here) + DEVICES_PATH;
      // The page, on plain HTTP, calls this over HTTPS to learn whether the device trusts us yet.
      reply.header('access-control-allow-origin', plainOrigin(here));
      return ok({
        lan: {
          name,
          fingerprint: root.fingerprint256,
          here,
          addresses,
          page,
          qrcode: await toDataURL(page, { margin: 2, width: 400 }),
        },
      });
    },
  );

  http.get(
    AUTHORITY_PATH,
    {
      config: { access: 'public' },
      schema: { summary: "The certificate of the server's local authority" },
    },
    (_request, reply) => {
      if (!https?.authority) throw new Refusal('not_found', 'This server runs without --lan.');
      return reply
        .type('application/x-x509-ca-cert')
        .header('content-disposition', 'attachment; filename="packhouse.crt"')
        .send(https.authority.root.raw);
    },
  );
}

function plainOrigin(secure: string): string {
  const { hostname, port } = new URL(secure);
  return new URL(`http://${hostname}:${port || 443}`).origin;
}
