import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';
import { messageOf } from '../../domain/refusal.ts';

/** A server's certificate, followed by its issuers, and its key. Both are PEM text. */
export interface Certificate {
  cert: string;
  key: string;
}

export interface CertificateFiles {
  certFile: string;
  keyFile: string;
}

const FILE_FAULTS: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'may not be read by the user that Packhouse runs as',
};

/** Reads the operator's certificate, and refuses one that no browser would accept. */
export function readCertificate({ certFile, keyFile }: CertificateFiles, now: Date): Certificate {
  const cert = readText('certificate', certFile);
  const key = readText('key', keyFile);
  const certificate = attempt(
    () => new X509Certificate(cert),
    () => `${certFile} holds no certificate in PEM form, which begins with BEGIN CERTIFICATE.`,
  );
  const privateKey = attempt(
    () => createPrivateKey({ key, passphrase: '' }),
    () =>
      key.includes('ENCRYPTED')
        ? `The key in ${keyFile} has a passphrase. Remove it with "openssl pkey".`
        : `${keyFile} holds no private key in PEM form.`,
  );

  if (!certificate.checkPrivateKey(privateKey))
    throw new Error(`The key in ${keyFile} is not that of the first certificate in ${certFile}.`);
  if (new Date(certificate.validTo) < now)
    throw new Error(`The certificate in ${certFile} expired on ${certificate.validTo}. Renew it.`);
  if (new Date(certificate.validFrom) > now)
    throw new Error(
      `The certificate in ${certFile} is not valid until ${certificate.validFrom}. Check this machine's clock.`,
    );
  attempt(
    () => createSecureContext({ cert, key }),
    (cause) => `The certificate in ${certFile} cannot be used: ${messageOf(cause)}`,
  );
  return { cert, key };
}

/** The host names and IPv4 addresses that a certificate is for, wildcards aside. */
export function namesIn({ cert }: Certificate): string[] {
  const entries = new X509Certificate(cert).subjectAltName?.split(', ') ?? [];
  return entries.flatMap((entry) => /^(?:DNS|IP Address):([\w.-]+)$/.exec(entry)?.[1] ?? []);
}

function readText(what: string, file: string): string {
  return attempt(
    () => readFileSync(file, 'utf8'),
    (cause) => {
      const { code = '' } = cause as NodeJS.ErrnoException;
      return `The ${what} file ${file} ${FILE_FAULTS[code] ?? `cannot be read (${code})`}.`;
    },
  );
}

function attempt<Result>(work: () => Result, explain: (cause: unknown) => string): Result {
  try {
    return work();
  } catch (cause) {
    throw new Error(explain(cause), { cause });
  }
}
