import { join } from 'node:path';
import { unique } from '../../domain/collections.ts';
import { DAY_MS } from '../../domain/time.ts';
import type { Services } from '../services.ts';
import type { Certificate } from './certificate.ts';
import { issueCertificate, openAuthority, type LocalAuthority } from './local-authority.ts';
import { namesOf, thisMachine, type Machine } from './local-names.ts';

const RENEW_AFTER_MS = 30 * DAY_MS;

export interface LanOptions {
  /** Names and addresses that the machine cannot find out by itself. */
  names?: string[];
  machine?: () => Machine;
}

export interface Lan {
  authority: LocalAuthority;
  /** What other devices can call this server now, the surest first. */
  names: () => string[];
  /** One for those names. It lives in memory, and is issued anew when they change or it ages. */
  certificate: () => Promise<Certificate>;
}

export async function openLan(
  { dataDir, clock }: Services,
  host: string,
  { names: given = [], machine = thisMachine }: LanOptions,
): Promise<Lan> {
  const authority = await openAuthority(join(dataDir, 'lan-authority.pem'), clock());
  const names = (): string[] => unique([...given, ...namesOf(machine(), host)]);
  let last: { certificate: Certificate; names: string; atMs: number } | undefined;

  async function certificate(): Promise<Certificate> {
    const now = clock();
    const wanted = unique([...names(), 'localhost', '127.0.0.1']);
    // A machine without a battery may set its clock only after the server has started.
    const ageMs = last ? now.getTime() - last.atMs : Infinity;
    if (last?.names !== wanted.join() || ageMs < 0 || ageMs > RENEW_AFTER_MS) {
      const issued = await issueCertificate(authority, wanted, now);
      last = { certificate: issued, names: wanted.join(), atMs: now.getTime() };
    }
    return last.certificate;
  }

  return { authority, names, certificate };
}
