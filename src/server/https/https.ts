import { isIPv6 } from 'node:net';
import { messageOf } from '../../domain/refusal.ts';
import type { Http } from '../http/routes.ts';
import { repeat } from '../jobs/repeat.ts';
import type { Services } from '../services.ts';
import {
  namesIn,
  readCertificate,
  type Certificate,
  type CertificateFiles,
} from './certificate.ts';
import { openLan, type LanOptions } from './lan.ts';
import type { LocalAuthority } from './local-authority.ts';
import { steerPlainRequests } from './plain-requests.ts';
import { speakTlsToo } from './shared-port.ts';

export type HttpsOptions = ({ kind: 'files' } & CertificateFiles) | ({ kind: 'lan' } & LanOptions);

export interface Https {
  /** With a certificate of the operator's own there is none. */
  authority?: LocalAuthority;
  /** The hosts that it serves, as they are written in an address. */
  hosts: () => string[];
  /** To be called before the server has routes or listens. */
  attach: (http: Http) => void;
}

export async function prepareHttps(
  services: Services,
  host: string,
  options: HttpsOptions,
): Promise<Https> {
  if (options.kind === 'lan') {
    const lan = await openLan(services, host, options);
    const first = await lan.certificate();
    return {
      authority: lan.authority,
      hosts: () => lan.names().map((name) => (isIPv6(name) ? `[${name}]` : name)),
      attach(http) {
        steerPlainRequests(http, services, 'to-devices-page');
        serveNewest(http, services, first, lan.certificate);
      },
    };
  }

  const read = (): Certificate => readCertificate(options, services.clock());
  const first = read();
  return {
    hosts: () => namesIn(first),
    attach(http) {
      steerPlainRequests(http, services, 'to-https');
      serveNewest(http, services, first, read);
    },
  };
}

/** Takes up a renewed certificate without a restart. A faulty one is reported once, and left aside. */
function serveNewest(
  http: Http,
  { log, timing }: Services,
  first: Certificate,
  newest: () => Certificate | Promise<Certificate>,
): void {
  const tls = speakTlsToo(http, first);
  let serving = first;
  let lastFault: string | undefined;

  async function renew(): Promise<void> {
    const next = await newest();
    lastFault = undefined;
    if (next.cert === serving.cert) return;
    tls.setSecureContext(next);
    serving = next;
    log.info('certificate renewed');
  }

  function report(error: unknown): void {
    const reason = messageOf(error);
    if (reason !== lastFault) log.warn({ reason }, 'certificate not renewed');
    lastFault = reason;
  }

  let stop: (() => Promise<void>) | undefined;
  http.server.once('listening', () => (stop = repeat(timing.tickMs, renew, report)));
  http.addHook('onClose', async () => stop?.());
}
