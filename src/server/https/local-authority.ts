// @peculiar/x509 needs this loaded before it.
import 'reflect-metadata';
import { createPrivateKey, KeyObject, webcrypto, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { AsnConvert } from '@peculiar/asn1-schema';
import * as asn1 from '@peculiar/asn1-x509';
import * as x509 from '@peculiar/x509';
import { DAY_MS } from '../../domain/time.ts';
import { readableCode } from '../secrets.ts';
import type { Certificate } from './certificate.ts';
import { LOCAL_DOMAINS, LOCAL_RANGES } from './local-names.ts';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const AUTHORITY_DAYS = 20 * 365;
/** Apple's devices refuse a server's certificate that lasts over 825 days, whoever signed it. */
const SERVER_DAYS = 90;

/**
 * Devices trust the root, whose key signs the issuer and is then thrown away. Not every device
 * heeds limits on a root, but all heed those on an issuer, so even a stolen key cannot pose as a
 * site on the internet.
 */
export interface LocalAuthority {
  /** What a device's settings call it. */
  name: string;
  root: X509Certificate;
  issuer: Signer;
}

interface Signer {
  certificate: x509.X509Certificate;
  key: webcrypto.CryptoKey;
}

interface Subject {
  name: string;
  days: number;
  extensions: x509.Extension[];
}

/** Reads the authority from its file, which is made on first use. */
export async function openAuthority(file: string, now: Date): Promise<LocalAuthority> {
  if (!existsSync(file))
    writeFileSync(file, await newAuthority(now), { mode: 0o600, flag: 'wx', flush: true });

  const advice = 'Put back a copy, or delete it and have each device trust the new one.';
  const authority = await parseAuthority(readFileSync(file, 'utf8')).catch((cause: unknown) => {
    throw new Error(`${file} is damaged. ${advice}`, { cause });
  });
  if (authority.issuer.certificate.notAfter < now)
    throw new Error(`${file} has expired. Delete it, and have each device trust the new one.`);
  return authority;
}

export async function issueCertificate(
  { issuer }: LocalAuthority,
  names: string[],
  now: Date,
): Promise<Certificate> {
  const extensions = [
    new x509.BasicConstraintsExtension(false, undefined, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
    forServersOnly(),
    new x509.SubjectAlternativeNameExtension(
      names.map((value) => ({ type: isIP(value) === 0 ? 'dns' : 'ip', value })),
    ),
  ];
  const subject = { name: 'Packhouse server', days: SERVER_DAYS, extensions };
  const server = await certify(subject, now, issuer);
  return { cert: chainPem(server, issuer), key: keyPem(server) };
}

async function newAuthority(now: Date): Promise<string> {
  // A device that trusts two servers has to tell their authorities apart.
  const name = `Packhouse ${readableCode(1)}`;
  const root = await certify(authoritySubject(name, 1), now);
  const issuer = await certify(authoritySubject(`${name} issuer`, 0, forServersOnly()), now, root);
  return keyPem(issuer) + chainPem(issuer, root);
}

async function parseAuthority(pem: string): Promise<LocalAuthority> {
  const [key, issuer, root] = x509.PemConverter.decode(pem);
  if (!key || !issuer || !root) throw new Error('A part is missing.');
  if (!new X509Certificate(Buffer.from(issuer)).checkPrivateKey(createPrivateKey(pem)))
    throw new Error("The key is not the issuer's.");
  return {
    name: new x509.X509Certificate(root).subjectName.getField('CN').join(),
    root: new X509Certificate(Buffer.from(root)),
    issuer: {
      certificate: new x509.X509Certificate(issuer),
      key: await webcrypto.subtle.importKey('pkcs8', key, ALGORITHM, false, ['sign']),
    },
  };
}

function authoritySubject(name: string, levelsBelow: number, ...more: x509.Extension[]): Subject {
  const permitted = [
    ...LOCAL_DOMAINS.map((dNSName) => new asn1.GeneralName({ dNSName })),
    ...LOCAL_RANGES.map((iPAddress) => new asn1.GeneralName({ iPAddress })),
  ].map((base) => new asn1.GeneralSubtree({ base }));
  const limits = new asn1.NameConstraints({
    permittedSubtrees: new asn1.GeneralSubtrees(permitted),
  });
  const extensions = [
    new x509.BasicConstraintsExtension(true, levelsBelow, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    new x509.Extension(asn1.id_ce_nameConstraints, true, AsnConvert.serialize(limits)),
    ...more,
  ];
  return { name, days: AUTHORITY_DAYS, extensions };
}

function forServersOnly(): x509.Extension {
  return new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]);
}

/** Makes a key and its certificate, which without a `signer` signs itself. */
async function certify(subject: Subject, now: Date, signer?: Signer): Promise<Signer> {
  const { publicKey, privateKey } = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign']);
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${subject.name}`,
    issuer: signer?.certificate.subjectName ?? `CN=${subject.name}`,
    // A device's clock may be behind ours.
    notBefore: new Date(now.getTime() - DAY_MS),
    notAfter: new Date(now.getTime() + subject.days * DAY_MS),
    publicKey,
    signingKey: signer?.key ?? privateKey,
    signingAlgorithm: ALGORITHM,
    extensions: [
      ...subject.extensions,
      await x509.SubjectKeyIdentifierExtension.create(publicKey),
      await x509.AuthorityKeyIdentifierExtension.create(signer?.certificate.publicKey ?? publicKey),
    ],
  });
  return { certificate, key: privateKey };
}

function keyPem({ key }: Signer): string {
  return KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();
}

function chainPem(...chain: Signer[]): string {
  return chain.map(({ certificate }) => `${certificate.toString('pem')}\n`).join('');
}
